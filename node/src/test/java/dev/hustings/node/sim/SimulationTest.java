package dev.hustings.node.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Request;
import dev.hustings.node.raft.Role;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final int SEEDS = Integer.getInteger("hustings.node.seeds", 40);
    private static final int FAULTS = 100;

    private static Trial chaos(long seed, int size, Options options, Bug bug) {
        Trial trial = new Trial(seed, size, options, bug);
        Chaos.run(trial, seed, FAULTS);
        return trial;
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true", "true, true"})
    void theCorrectNodeSurvivesRandomFaults(boolean preVote, boolean checkQuorum) {
        Options options = Options.DEFAULT.withPreVote(preVote).withCheckQuorum(checkQuorum);
        int[] sizes = {5, 3, 5, 4, 5, 3, 2, 1};
        int leaders = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Trial trial = chaos(seed, sizes[seed % sizes.length], options, null);
            assertThat(trial.violations()).as("seed %d", seed).isEmpty();
            assertThat(trial.registers.successes()).as("seed %d", seed).isGreaterThan(20);
            List<Entry> log = trial.settledLeader().disk().synced().entries();
            for (SimulatedNode node : trial.nodes()) {
                // A follower may keep an uncommitted tail until something overwrites it.
                assertThat(node.disk().synced().entries().subList(0, log.size()))
                        .as("seed %d", seed)
                        .isEqualTo(log);
            }
            leaders += trial.termsWithLeader();
        }
        assertThat(leaders).isGreaterThan(5 * SEEDS);
    }

    @ParameterizedTest
    @EnumSource(names = {"QUORUM_SHORT", "NO_LOG_CHECK", "LOCAL_READS", "EARLY_ACK"})
    void theSameFaultsExposeAWrongNode(Bug bug) {
        assertThat(IntStream.range(0, 20)
                        .anyMatch(seed -> chaos(seed, 5, Options.DEFAULT, bug)
                                .violations()
                                .contains(Trial.Violation.NOT_LINEARIZABLE)))
                .isTrue();
    }

    @Test
    void aSeedFixesTheRun() {
        String run = chaos(7, 5, Options.DEFAULT, null).log.toString();
        assertThat(chaos(7, 5, Options.DEFAULT, null).log).hasToString(run);
        assertThat(chaos(8, 5, Options.DEFAULT, null).log.toString()).isNotEqualTo(run);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "false, false"})
    void onlyPreVoteKeepsAReturningNodeFromDeposingTheLeader(boolean preVote, boolean survives) {
        Trial trial = new Trial(1, 5, Options.DEFAULT.withPreVote(preVote), null);
        SimulatedNode leader = trial.settledLeader();
        long term = leader.term();
        trial.isolate(trial.others(leader).get(0));
        trial.run(2000);
        trial.network.heal();
        assertThat(trial.settledLeader().term() == term).isEqualTo(survives);
    }

    @Test
    void aFollowerFarBehindCatchesUpOverASlowLinkWithinASecond() {
        Trial trial = new Trial(1, 3, Options.DEFAULT, null);
        SimulatedNode leader = trial.settledLeader();
        SimulatedNode behind = trial.others(leader).get(0);
        behind.kill();
        for (int i = 0; i < 10_000; i++) {
            leader.submit(new Request.Put("k", "v"), reply -> {});
            trial.run(1);
        }
        trial.network.shapeAll(new Link(Duration.ofMillis(7), Duration.ZERO, 0, 0));
        behind.start();
        trial.run(1000);
        assertThat(behind.role()).isEqualTo(Role.FOLLOWER);
        assertThat(behind.disk().synced().entries()).hasSize(10_000);
    }
}
