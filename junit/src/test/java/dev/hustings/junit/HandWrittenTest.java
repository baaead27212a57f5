package dev.hustings.junit;

import static dev.hustings.history.FaultKind.PARTITION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.systems.Systems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;

class HandWrittenTest {
    private static final ConditionFactory PATIENTLY = await().atMost(Duration.ofMinutes(1));

    /** Tests as users write them. Most fail, so only the tests below run them. */
    static class Samples {
        static volatile Path dir;

        Scenario correct() {
            return Scenario.of(Systems.raftNode()).nodes(3).faults(PARTITION);
        }

        Scenario buggy() {
            return Scenario.of(Systems.raftNode().args("--bug", "local-reads"))
                    .nodes(3)
                    .with("workload", "none");
        }

        Scenario scripted() {
            return Scenario.parse("{ system: raft-node, script: [ sleep: 1s ] }");
        }

        Scenario broken() {
            return Scenario.of(Systems.raftNode().args("--no-such-flag")).nodes(1);
        }

        @ClusterTest("my-server.yaml")
        void electsAnother(Cluster cluster) {
            dir = cluster.dir();
            Leader old = cluster.awaitLeader();
            cluster.isolate(old.node());
            Leader next = cluster.awaitNewLeader();
            assertThat(next.term()).isGreaterThan(old.term());
            assertThat(cluster.latestTerm()).isGreaterThanOrEqualTo(next.term());
        }

        @ClusterTest(method = "buggy")
        void readsStale(Cluster cluster) {
            PATIENTLY.until(() -> {
                cluster.heal();
                String old = cluster.awaitLeader().node();
                cluster.write(old, "x", System.nanoTime());
                cluster.isolate(old);
                cluster.write(cluster.awaitNewLeader().node(), "x", System.nanoTime());
                Outcome fresh = cluster.read(cluster.awaitLeader().node(), "x");
                Outcome stale = cluster.read(old, "x");
                return fresh instanceof Outcome.Ok && stale instanceof Outcome.Ok && !fresh.equals(stale);
            });
        }

        @ClusterTest(method = "correct")
        void misuses(Cluster cluster) {
            dir = cluster.dir();
            assertThatThrownBy(() -> cluster.kill("n4")).hasMessageContainingAll("unknown node", "n4");
            assertThatThrownBy(() -> cluster.role("n4")).hasMessageContainingAll("unknown node", "n4");
            assertThatThrownBy(() -> cluster.driftClock("n1", 2)).hasMessageContaining("add clock to");
            throw new IllegalStateException("the test's own");
        }

        @Timeout(value = 300, unit = TimeUnit.MILLISECONDS)
        @ClusterTest(method = "correct")
        void hangs(Cluster cluster) throws InterruptedException {
            dir = cluster.dir();
            new CountDownLatch(1).await();
        }

        @ClusterTest(method = "correct")
        void waitsInVain(Cluster cluster) {
            cluster.awaitLeader();
            cluster.kill("all");
            cluster.awaitNewLeader();
        }

        @ClusterTest
        void nameless() {}

        @ClusterTest("raft-nod")
        void misspelt() {}

        @ClusterTest(method = "absent")
        void methodless() {}

        @ClusterTest(method = "scripted")
        void hasScript() {}

        @ClusterTest(method = "broken")
        void cannotStart() {}
    }

    static class Skipped {
        @BeforeEach
        void lacksItsServer() {
            Assumptions.abort("not installed");
        }

        @ClusterTest("raft-nod")
        void neverStarts() {}
    }

    @Test
    void theClusterStartsAfterTheTestsOwnSetUp() {
        assertThat(Launch.of(Skipped.class, "neverStarts").failure()).isInstanceOf(TestAbortedException.class);
    }

    static class SideBySide {
        static final CyclicBarrier BOTH = new CyclicBarrier(2);

        @ClusterTest(value = "raft-node", nodes = 3)
        void isolates(Cluster cluster) throws Exception {
            BOTH.await(1, TimeUnit.MINUTES);
            cluster.isolate(cluster.awaitLeader().node());
            cluster.awaitNewLeader();
        }

        @ClusterTest(value = "raft-node", nodes = 3)
        void kills(Cluster cluster) throws Exception {
            BOTH.await(1, TimeUnit.MINUTES);
            cluster.kill(cluster.awaitLeader().node());
            cluster.awaitNewLeader();
        }
    }

    private static void assertNothingRuns() {
        PATIENTLY.untilAsserted(
                () -> assertThat(ProcessHandle.current().descendants()).isEmpty());
    }

    @Test
    void passesPublishesItsReportAndReplaysByRole() throws IOException {
        Launch launch = Launch.of(Samples.class, "electsAnother");
        assertThat(launch.failures).isEmpty();
        assertThat(launch.files)
                .singleElement()
                .satisfies(file -> assertThat(file).hasSameBinaryContentAs(Samples.dir.resolve("report.html")));
        assertThat(Files.readString(Samples.dir.resolve("replay.yaml")))
                .contains("as: leader1", "isolate: leader1")
                .doesNotContain("classpath");
        assertNothingRuns();
    }

    @Test
    void failsOnAViolationThatTheTestDidNotLookFor() {
        assertThat(Launch.of(Samples.class, "readsStale", Map.of("hustings.seed", "7"))
                        .failure())
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("INVALID: ")
                .hasMessageContainingAll(
                        "linearizability is invalid",
                        "the write that was missed",
                        "Seed:   7",
                        "report.html",
                        "mvn test '-Dtest=HandWrittenTest$Samples#readsStale' -Dhustings.seed=7",
                        "hustings replay /");
    }

    @Test
    void keepsTheTestsOwnFailureAndCleansUp() {
        Throwable failure = Launch.of(Samples.class, "misuses").failure();
        assertThat(failure).isInstanceOf(IllegalStateException.class).hasMessage("the test's own");
        assertThat(failure.getSuppressed()[0]).hasMessageContaining(Samples.dir + "/report.html");
        assertThat(Samples.dir.resolve("result.json")).content().contains("the test's own");
        assertNothingRuns();
    }

    @Test
    void reportsAndCleansUpAfterATimeout() {
        assertThat(Launch.of(Samples.class, "hangs").failure()).hasMessageContaining("timed out");
        assertThat(Samples.dir.resolve("result.json")).content().contains("interrupted");
        assertNothingRuns();
    }

    @ParameterizedTest
    @CsvSource({
        "nameless, either a system or file",
        "misspelt, raft-node",
        "methodless, Scenario absent()",
        "hasScript, takes no script",
        "cannotStart, --no-such-flag"
    })
    void refusesWithTheCause(String sample, String cause) {
        assertThat(Launch.of(Samples.class, sample).failure()).hasMessageContaining(cause);
        assertNothingRuns();
    }

    @Test
    @Tag("slow")
    void aWaitInVainIsUnknown() {
        assertThat(Launch.of(Samples.class, "waitsInVain").failure())
                .hasMessageStartingWith("UNKNOWN: ")
                .hasMessageContaining("in vain for new-leader");
    }

    @Test
    @Tag("slow")
    void runsInParallel() {
        String parallel = "junit.jupiter.execution.parallel.";
        Launch launch = Launch.of(
                SideBySide.class,
                Map.of(
                        parallel + "enabled", "true",
                        parallel + "mode.default", "concurrent",
                        parallel + "config.strategy", "fixed",
                        parallel + "config.fixed.parallelism", "2"));
        assertThat(launch.failures).isEmpty();
        assertThat(launch.passed).hasSize(2);
    }

    @Tag("slow")
    @ClusterTest("my-server.yaml")
    void eachStepDoesWhatItSays(Cluster cluster) throws IOException {
        String leader = cluster.awaitLeader().node();
        String follower = cluster.follower();
        assertThat(cluster.follower(follower)).isIn(cluster.nodes()).isNotEqualTo(follower);
        cluster.delay("all", "all", Duration.ofMillis(2));
        PATIENTLY.until(() -> cluster.write("leader", "x", 1).equals(Outcome.OK));
        PATIENTLY.until(() -> cluster.compareAndSet("leader", "x", 5, 6) instanceof Outcome.Failed);
        cluster.exec(follower, "touch", "${node.dir}/mark");
        assertThat(cluster.dir().resolve("nodes").resolve(follower).resolve("mark"))
                .exists();
        cluster.stop(follower);
        assertThat(cluster.isRunning(follower)).isFalse();
        cluster.start(follower);
        PATIENTLY.until(() -> cluster.role(follower).orElse(null) == Kind.FOLLOWER);
        cluster.jumpClock(follower, Duration.ofHours(-1));
        cluster.driftClock(follower, 1.1);
        cluster.pause(leader);
        cluster.resume(leader);
        cluster.partition(List.of("leader"), List.of("rest"));
        cluster.awaitNewLeader();
        cluster.cut(follower, leader);
        cluster.powerOff("all");
        assertThat(cluster.leader()).isEmpty();
        cluster.heal();
        PATIENTLY.until(() -> cluster.read("leader", "x").equals(new Outcome.Ok(1L)));
        assertThat(cluster.address(leader)).startsWith("127.");
    }
}
