package dev.hustings.checkers.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.checkers.election.SimulatedRun.Setup;
import dev.hustings.history.Event.Lifecycle.Change;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The five partial partitions of docs/checks.md, on the bundled node's core. */
class PartialPartitionsTest {
    enum Shape {
        PENDANTS(5, "12 13 23 24 35", 3, true),
        STRANDED_LEADER(5, "12 13 23 24", 4, true),
        CHAIN(3, "12 13", 2, true),
        STAR(5, "12 13 14 15", 3, false),
        STAR_WITH_STALE_HUB(5, "12 14 15", 3, false);

        final int size;
        final String links;
        final int leader;
        final boolean hasConnectedMajority;

        Shape(int size, String links, int leader, boolean hasConnectedMajority) {
            this.size = size;
            this.links = links;
            this.leader = leader;
            this.hasConnectedMajority = hasConnectedMajority;
        }
    }

    /** Numbers the nodes so that the leader has the shape's number, and cuts the links. */
    private static SimulatedRun partitioned(long seed, Shape shape, Setup setup) {
        SimulatedRun run = new SimulatedRun(seed, setup);
        run.holdWhilePending();
        run.sleep(1000);
        List<String> order = new ArrayList<>(run.nodes);
        Collections.swap(order, order.indexOf(run.monitor.state().leader().orElseThrow()), shape.leader - 1);
        if (shape == Shape.STRANDED_LEADER) {
            run.apply(order.get(4), Change.KILLED);
        } else if (shape == Shape.STAR_WITH_STALE_HUB) {
            run.connect((from, to) -> !from.equals(order.get(0)) && !to.equals(order.get(0)));
            run.sleep(100);
        }
        run.connect((from, to) -> {
            int a = order.indexOf(from) + 1;
            int b = order.indexOf(to) + 1;
            return shape.links.contains(Math.min(a, b) + "" + Math.max(a, b));
        });
        return run;
    }

    private static void outlastDeadline(SimulatedRun run) {
        run.sleep(2 * run.monitor.deadline().toMillis());
    }

    @ParameterizedTest
    @EnumSource
    void aLeaderIsDemandedOnlyOfBothFeaturesAndAConnectedMajority(Shape shape) {
        for (int seed = 0; seed < 16; seed++) {
            boolean preVote = (seed & 1) != 0;
            boolean checkQuorum = (seed & 2) != 0;
            SimulatedRun run = partitioned(seed, shape, Setup.of(shape.size, preVote, checkQuorum));
            boolean demanded = preVote && checkQuorum && shape.hasConnectedMajority;
            assertThat(run.holdWhilePending()).isEqualTo(demanded ? Outlook.PASSED : Outlook.NOT_CALM);
            outlastDeadline(run);
            assertThat(run.violations()).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void aCorrectRaftElectsNobodyAroundAStaleHub() {
        SimulatedRun run = partitioned(1, Shape.STAR_WITH_STALE_HUB, Setup.of(5, true, true));
        outlastDeadline(run);
        assertThat(run.monitor.state().leader()).isEmpty();
        assertThat(run.violations()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "PENDANTS, false, false, leader-stability",
        "STRANDED_LEADER, true, false, election-liveness",
        "CHAIN, false, false, leader-stability",
    })
    void aFeatureThatIsClaimedButMissingIsCaught(Shape shape, boolean preVote, boolean checkQuorum, String check) {
        Setup setup = Setup.of(shape.size, preVote, checkQuorum).claimingEveryFeature();
        LongStream.range(0, 5).forEach(seed -> {
            SimulatedRun run = partitioned(seed, shape, setup);
            outlastDeadline(run);
            assertThat(run.violations()).as("seed %d", seed).contains(check);
        });
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void aFlappingLinkUnseatsALeaderOnlyWithoutPreVote(boolean preVote, boolean client) {
        Setup setup = Setup.of(3, preVote, true).withClient(client).forcing("leader-stability");
        SimulatedRun run = new SimulatedRun(1, setup);
        for (int flap = 0; flap < 5; flap++) {
            run.sleep(3000);
            String leader = run.monitor.state().leader().orElseThrow();
            List<String> ends = List.of(leader, leader.equals("n1") ? "n2" : "n1");
            run.connect((from, to) -> !ends.containsAll(List.of(from, to)));
            run.sleep(3000);
            run.heal();
        }
        assertThat(run.violations()).isEqualTo(preVote ? List.of() : List.of("leader-stability"));
    }
}
