package dev.hustings.node.sim;

import static dev.hustings.node.sim.Trial.Violation.NOT_LINEARIZABLE;
import static dev.hustings.node.sim.Trial.Violation.NO_LEADER;
import static dev.hustings.node.sim.Trial.Violation.TWO_LEADERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Options;
import dev.hustings.node.sim.Trial.Violation;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** For each bug, outside faults that expose it on five nodes, and that the correct node passes. */
class PlantedBugsTest {
    private static final int SEEDS = 20;

    private record Exposure(Violation violation, Consumer<Trial> schedule) {}

    private static Exposure exposure(Bug bug) {
        return switch (bug) {
            case QUORUM_SHORT, VOTER_COUNTED_TWICE -> new Exposure(TWO_LEADERS, PlantedBugsTest::twoPairs);
            case DOUBLE_VOTE -> new Exposure(TWO_LEADERS, PlantedBugsTest::slowElections);
            case VOTE_NOT_SAVED -> new Exposure(TWO_LEADERS, PlantedBugsTest::restartVotersWithinTerm);
            case VOTE_NOT_SYNCED -> new Exposure(TWO_LEADERS, trial -> restartAll(trial, SimulatedNode::powerOff));
            case STALE_VOTES_COUNTED -> new Exposure(TWO_LEADERS, PlantedBugsTest::votesLaterThanTheTimeout);
            case FIXED_TIMEOUT -> new Exposure(NO_LEADER, PlantedBugsTest::killLeaderWithSomeLatency);
            case NO_ELECTION_RETRY -> new Exposure(NO_LEADER, PlantedBugsTest::spellWithoutMajority);
            case WALL_CLOCK_TIMERS -> new Exposure(NO_LEADER, PlantedBugsTest::killLeaderAndTurnClocksBack);
            case NO_LOG_CHECK -> new Exposure(NOT_LINEARIZABLE, PlantedBugsTest::favourAFollowerThatIsBehind);
            case LOCAL_READS -> new Exposure(NOT_LINEARIZABLE, trial -> readFromDeposedLeader(trial, Duration.ZERO));
            case CLOCK_LEASE ->
                new Exposure(NOT_LINEARIZABLE, trial -> readFromDeposedLeader(trial, Duration.ofMinutes(-1)));
            case FIGURE_8 -> new Exposure(NOT_LINEARIZABLE, PlantedBugsTest::figure8);
            case EARLY_ACK -> new Exposure(NOT_LINEARIZABLE, PlantedBugsTest::writeToIsolatedLeader);
        };
    }

    private static List<Set<Violation>> outcomes(Bug bug, Consumer<Trial> schedule) {
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> {
                    Trial trial = new Trial(seed, 5, Options.DEFAULT, bug);
                    schedule.accept(trial);
                    return trial.violations();
                })
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void isExposedByFaultsThatTheCorrectNodePasses(Bug bug) {
        Exposure exposure = exposure(bug);
        assertThat(outcomes(bug, exposure.schedule()))
                .filteredOn(violations -> violations.contains(exposure.violation()))
                .hasSizeGreaterThanOrEqualTo(SEEDS / 2);
        assertThat(outcomes(null, exposure.schedule())).allMatch(Set::isEmpty);
    }

    @ParameterizedTest
    @EnumSource
    void staysHiddenWithoutFaults(Bug bug) {
        Consumer<Trial> calm = trial -> {
            SimulatedNode leader = trial.settledLeader();
            trial.put(leader, "x");
            trial.get(leader, "x");
            assertThat(trial.registers.successes()).isEqualTo(2);
        };
        assertThat(outcomes(bug, calm)).allMatch(Set::isEmpty);
    }

    @Test
    void theLeaseHoldsOnAGoodClockAndAnUnsyncedVoteSurvivesAKill() {
        assertThat(outcomes(Bug.CLOCK_LEASE, trial -> readFromDeposedLeader(trial, Duration.ZERO)))
                .allMatch(Set::isEmpty);
        assertThat(outcomes(Bug.VOTE_NOT_SYNCED, trial -> restartAll(trial, SimulatedNode::kill)))
                .allMatch(Set::isEmpty);
    }

    private static void twoPairs(Trial trial) {
        SimulatedNode leader = trial.settledLeader();
        List<SimulatedNode> followers = trial.others(leader);
        leader.kill();
        trial.network.partition(List.of(followers.get(0).id(), followers.get(1).id()));
        trial.run(1000);
    }

    private static void slowElections(Trial trial) {
        trial.network.shapeAll(new Link(Duration.ofMillis(20), Duration.ofMillis(30), 0, 0));
        for (int i = 0; i < 10; i++) {
            SimulatedNode leader = trial.settledLeader();
            leader.kill();
            leader.start();
        }
    }

    /** Two nodes sleep through an election. One wakes and stands in the same term, before the same voters. */
    private static void restartVotersWithinTerm(Trial trial) {
        SimulatedNode first = trial.settledLeader();
        long term = first.term();
        SimulatedNode sleeper = trial.others(first).get(0);
        SimulatedNode absent = trial.others(first).get(1);
        trial.isolate(sleeper, absent);
        sleeper.pause();
        absent.kill();
        first.kill();
        first.start();
        SimulatedNode second = trial.leaderAfter(term);
        trial.isolate(second);
        for (SimulatedNode voter : trial.others(second, sleeper, absent)) {
            voter.kill();
            voter.start();
        }
        sleeper.resume();
        trial.run(1000);
    }

    private static void restartAll(Trial trial, Consumer<SimulatedNode> crash) {
        SimulatedNode leader = trial.settledLeader();
        trial.nodes().forEach(crash);
        trial.others(leader).forEach(SimulatedNode::start);
        trial.settledLeader();
    }

    /** A candidate's votes are held back until it stands again, in a term that another node wins. */
    private static void votesLaterThanTheTimeout(Trial trial) {
        SimulatedNode leader = trial.settledLeader();
        long term = leader.term();
        SimulatedNode late = trial.others(leader).get(0);
        trial.others(late).forEach(other -> trial.network.hold(other.id(), late.id()));
        trial.simulation.runUntil(() -> late.term() > term, Duration.ofSeconds(1));
        trial.run(10);
        trial.isolate(late);
        trial.simulation.runUntil(() -> late.term() > term + 1, Duration.ofSeconds(1));
        late.pause();
        trial.leaderAfter(term);
        trial.network.heal();
        trial.network.release();
        trial.run(10);
        late.resume();
        trial.run(100);
    }

    private static void killLeaderWithSomeLatency(Trial trial) {
        SimulatedNode leader = trial.settledLeader();
        trial.network.shapeAll(Link.delayed(Duration.ofMillis(5)));
        leader.kill();
        trial.settledLeader();
    }

    private static void spellWithoutMajority(Trial trial) {
        trial.settledLeader().kill();
        trial.network.connect((from, to) -> false);
        trial.run(500);
        trial.network.heal();
        trial.settledLeader();
    }

    private static void killLeaderAndTurnClocksBack(Trial trial) {
        trial.settledLeader().kill();
        trial.run(10);
        trial.nodes().forEach(node -> node.jumpClock(Duration.ofMinutes(-1)));
        trial.settledLeader();
    }

    private static void favourAFollowerThatIsBehind(Trial trial) {
        SimulatedNode leader = trial.settledLeader();
        SimulatedNode behind = trial.others(leader).get(0);
        trial.isolate(behind);
        trial.put(leader, "x");
        leader.kill();
        favour(trial, behind);
        trial.network.heal();
        trial.get(trial.settledLeader(), "x");
    }

    private static void readFromDeposedLeader(Trial trial, Duration jump) {
        SimulatedNode old = trial.settledLeader();
        trial.put(old, "x");
        trial.get(old, "x");
        trial.isolate(old);
        old.jumpClock(jump);
        trial.put(trial.leaderAfter(old.term()), "x");
        trial.get(old, "x");
    }

    private static void writeToIsolatedLeader(Trial trial) {
        SimulatedNode old = trial.settledLeader();
        trial.isolate(old);
        trial.put(old, "x");
        trial.get(trial.leaderAfter(old.term()), "x");
    }

    /** The letters are the figure's. */
    private static void figure8(Trial trial) {
        SimulatedNode s1 = trial.settledLeader();
        trial.isolate(s1);
        trial.put(s1, "x"); // (a)
        SimulatedNode s5 = trial.leaderAfter(s1.term());
        trial.isolate(s1, s5);
        trial.put(s5, "y"); // (b)
        s5.kill();
        favour(trial, s1);
        trial.get(s1, "x"); // (c)
        s1.kill();
        s5.start();
        favour(trial, s5); // (d)
        trial.network.heal();
        trial.get(trial.settledLeader(), "x");
    }

    /** Leaves only one node's links up, so that no other can win, for long enough that it does if it may. */
    private static void favour(Trial trial, SimulatedNode hub) {
        trial.network.connect((from, to) -> from.equals(hub.id()) || to.equals(hub.id()));
        trial.run(3000);
    }
}
