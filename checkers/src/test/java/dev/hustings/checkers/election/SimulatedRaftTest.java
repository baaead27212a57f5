package dev.hustings.checkers.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.election.SimulatedRun.Setup;
import dev.hustings.history.Event;
import dev.hustings.history.History;
import dev.hustings.node.bugs.Bug;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks against the bundled node's core, right and wrong, under random faults. */
class SimulatedRaftTest {
    private static final int QUICK = 120;

    @Test
    void aCorrectRaftIsValid() {
        LongStream.range(0, QUICK).forEach(SimulatedRaftTest::assertValid);
    }

    @Test
    @Tag("slow")
    void aCorrectRaftIsValidOverThousandsOfSchedules() {
        LongStream.range(QUICK, QUICK + Integer.getInteger("hustings.schedules", 3000))
                .parallel()
                .forEach(SimulatedRaftTest::assertValid);
    }

    /** Successive seeds go through every size, with and without pre-vote, check-quorum and a client. */
    private static void assertValid(long seed) {
        int size = List.of(3, 5, 4, 5, 7).get((int) (seed % 5));
        Setup setup = Setup.of(size, (seed & 1) != 0, (seed & 2) != 0).withClient((seed & 4) != 0);
        List<CheckResult> results = Checks.all(RandomFaults.run(seed, setup));
        assertThat(Checks.verdict(results))
                .as("seed %d, %s: %s", seed, setup, Checks.headline(results))
                .isEqualTo(Verdict.VALID);
    }

    @ParameterizedTest
    @CsvSource({
        "QUORUM_SHORT, election-safety, true",
        "DOUBLE_VOTE, single-vote, true",
        "VOTE_NOT_SAVED, single-vote, true",
        "VOTE_NOT_SYNCED, single-vote, true",
        "VOTER_COUNTED_TWICE, election-safety, true",
        "NO_ELECTION_RETRY, election-liveness, true",
        "NO_ELECTION_RETRY, election-liveness, false",
        "WALL_CLOCK_TIMERS, election-liveness, true",
        "WALL_CLOCK_TIMERS, election-liveness, false",
    })
    void aPlantedBugIsCaught(Bug bug, String check, boolean client) {
        Setup setup = Setup.of(5, false, false).with(bug).withClient(client);
        assertThat(LongStream.range(0, 300)
                        .anyMatch(seed -> violations(seed, setup).contains(check)))
                .isTrue();
    }

    private static List<String> violations(long seed, Setup setup) {
        return SimulatedRun.violations(RandomFaults.run(seed, setup));
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aPreVoteThatIsClaimedButMissingIsCaught(boolean client) {
        Setup setup = Setup.of(5, false, true).claimingEveryFeature().withClient(client);
        assertThat(LongStream.range(0, 20)
                        .anyMatch(seed -> violations(seed, setup).contains("leader-stability")))
                .isTrue();
    }

    @Test
    void whatIsInvalidOnAPrefixStaysInvalid() {
        int violations = 0;
        for (long seed = 0; seed < 20; seed++) {
            Bug bug = seed % 2 == 0 ? Bug.NO_ELECTION_RETRY : Bug.DOUBLE_VOTE;
            History history = RandomFaults.run(seed, Setup.of(5, false, false).with(bug));
            List<CheckResult> atTheEnd = Checks.all(history);
            Monitor live = new Monitor(history.header());
            for (Event event : history.events()) {
                live.accept(event);
                CheckResult violation = live.violation(event.time()).orElse(null);
                if (violation != null) {
                    assertThat(atTheEnd).contains(violation);
                    violations++;
                }
            }
        }
        assertThat(violations).isPositive();
    }
}
