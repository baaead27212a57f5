import static dev.hustings.history.FaultKind.KILL;
import static dev.hustings.history.FaultKind.PARTITION;
import static java.time.Duration.ofSeconds;

import dev.hustings.harness.scenario.Scenario;
import dev.hustings.junit.FaultTest;
import dev.hustings.junit.Hustings;
import dev.hustings.systems.Systems;

class RaftTest {
    @FaultTest
    void survivesPartitionsAndCrashes(Hustings hustings) {
        // To see it fail, plant the bug quorum-short.
        var raft = Systems.raftNode().args("--bug", "none");
        hustings.run(Scenario.of(raft).nodes(3).faults(PARTITION, KILL).duration(ofSeconds(10)));
    }
}
