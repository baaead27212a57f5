import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hustings.checkers.Check;
import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.History;
import dev.hustings.junit.FaultTest;
import dev.hustings.junit.Hustings;
import dev.hustings.systems.Systems;
import io.netty.util.Version;
import java.time.Duration;

/** Leaves a failed run whose classes only this build has, for the command line to replay. */
class UsurperTest {
    /** Leads term 1 whatever the others do, and is ready only on this build's own libraries. */
    public static class Usurper {
        public static void main(String[] args) throws InterruptedException {
            System.out.println("leads 1");
            System.out.println(Version.identify().get("netty-common") + " jackson-" + new ObjectMapper().version());
            Thread.currentThread().join();
        }
    }

    static class Content implements Check {
        @Override
        public CheckResult check(History history) {
            return new CheckResult("content", Verdict.VALID, "Nothing to object to");
        }
    }

    @FaultTest(expect = "election-safety")
    void bothLead(Hustings hustings) {
        var usurper = Systems.mainClass(Usurper.class)
                .readyOnLog("netty-common-4\\.1\\..* jackson-2\\.")
                .electionTimeout(Duration.ofMillis(100))
                .leaderLog("leads (?<term>\\d+)");
        hustings.run(Scenario.of(usurper).nodes(2).faults().check(Content.class).with("fail-fast", true));
    }
}
