package dev.hustings.junit;

import static dev.hustings.history.FaultKind.PARTITION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.StoredRun;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.systems.Systems;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Most of these use shell scripts as nodes, which start at once and do the same every time. */
class SeededTest {
    private static final Duration AN_HOUR = Duration.ofHours(1);

    /** A cluster whose nodes each print a line and then idle. */
    static Scenario saying(String line, int nodes) {
        return Scenario.of(Systems.command("sh", "-c", "echo " + line + "; echo up; exec sleep 600")
                        .readyOnLog("up")
                        .electionTimeout(Duration.ofMillis(50))
                        .leaderLog("leads (?<term>\\d+)"))
                .nodes(nodes)
                .faults()
                .duration(Duration.ofMillis(200));
    }

    static class Samples {
        static final List<StoredRun> RUNS = new CopyOnWriteArrayList<>();

        @FaultTest(seeds = 3)
        void valid(Hustings hustings) {
            RUNS.add(hustings.run(saying("leads 1", 1)));
        }

        @FaultTest
        void invalid(Hustings hustings) {
            hustings.run(saying("leads 1", 2));
        }

        @FaultTest
        void unknown(Hustings hustings) {
            hustings.run(saying("leads 1", 1).faults(PARTITION));
        }

        @FaultTest(expect = "election-safety")
        void expectedInVain(Hustings hustings) {
            hustings.run(saying("leads 1", 1));
        }

        @FaultTest(expect = "no-crash")
        void failsAnotherCheck(Hustings hustings) {
            hustings.run(saying("leads 1", 2));
        }

        @FaultTest(expect = "election-safty")
        void misspelt(Hustings hustings) {
            hustings.run(saying("leads 1", 2));
        }

        @FaultTest(seeds = 4)
        void idle(Hustings hustings) {}

        @FaultTest
        void huntsAndFinds(Hustings hustings) {
            hustings.hunt(saying("leads 1", 2), AN_HOUR);
        }

        @FaultTest(expect = "election-safety")
        void huntsInVain(Hustings hustings) {
            hustings.hunt(saying("leads 1", 1), AN_HOUR);
        }

        @Timeout(1)
        @FaultTest
        void huntsTooLong(Hustings hustings) {
            hustings.hunt(saying("leads 1", 1).duration(AN_HOUR), AN_HOUR);
        }
    }

    private static Throwable failureOf(String sample) {
        return Launch.of(Samples.class, sample).failure();
    }

    @Test
    void propertiesSetSeedsDurationAndStore(@TempDir Path store) {
        Samples.RUNS.clear();
        Launch launch = Launch.of(
                Samples.class,
                "valid",
                Map.of(
                        "hustings.seed", "41",
                        "hustings.seeds", " 2 ",
                        "hustings.duration", "700ms",
                        "hustings.budget", "",
                        "hustings.store", store.toString()));
        assertThat(launch.failures).isEmpty();
        assertThat(launch.passed).containsExactly("seed 41", "seed 42");
        assertThat(Samples.RUNS).extracting(run -> run.result().seed()).containsExactly(41L, 42L);
        assertThat(Samples.RUNS.get(0).folder().dir()).startsWith(store.resolve("Samples.valid"));
        assertThat(Samples.RUNS.get(0).folder().replay()).content().contains("sleep: 700ms");
    }

    @Test
    void invokesOnceASeedOrOnceForAGivenSeed() {
        assertThat(Launch.of(Samples.class, "idle").failures)
                .hasSize(4)
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("ran nothing"));
        assertThat(Launch.of(Samples.class, "valid", Map.of("hustings.seed", "5")).passed)
                .containsExactly("seed 5");
    }

    @Test
    void refusesAWrongProperty() {
        assertThat(Launch.of(Samples.class, "invalid", Map.of("hustings.duration", "10"))
                        .failure())
                .hasMessageContainingAll("hustings.duration", "with its unit");
        assertThat(Launch.of(Samples.class, "invalid", Map.of("hustings.seeds", "0"))
                        .failure())
                .hasMessageContainingAll("hustings.seeds", "from 1");
    }

    @Test
    void invalidAndUnknownFail() {
        assertThat(failureOf("invalid"))
                .hasMessageStartingWith("INVALID: ")
                .hasMessageContaining("election-safety is invalid");
        assertThat(failureOf("unknown")).hasMessageStartingWith("UNKNOWN: ");
    }

    @Test
    void anExpectedFailureMustHappen() {
        assertThat(failureOf("expectedInVain"))
                .hasMessageStartingWith("Expected election-safety to fail, but it did not.\nVALID");
        assertThat(failureOf("failsAnotherCheck")).hasMessageStartingWith("Expected no-crash to fail");
        assertThat(failureOf("misspelt")).hasMessageContainingAll("No check is named", "election-safety");
    }

    @Test
    @Tag("slow")
    void aHuntEndsAtAFindItsBudgetOrATimeout() {
        assertThat(failureOf("huntsAndFinds")).hasMessageStartingWith("INVALID: ");
        assertThat(Launch.of(Samples.class, "huntsInVain", Map.of("hustings.budget", "1s"))
                        .failure())
                .hasMessageContainingAll("Expected election-safety to fail", "No violation", "index.html");
        assertThat(failureOf("huntsTooLong")).hasMessageContaining("timed out");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @FaultTest(expect = "election-safety")
    void huntsReplaysAndShrinks(Hustings hustings) {
        StoredRun found = hustings.hunt(saying("leads 1", 2), AN_HOUR).orElseThrow();
        assertThat(hustings.replay(found, 2)).isEqualTo(2);
        assertThat(hustings.shrink(found, Duration.ofMinutes(1)).orElseThrow().file())
                .isEqualTo(found.folder().minimal());
    }
}
