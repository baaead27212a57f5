package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.scenario.Scenario;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same faults on each example that is right, and on the one beside it that is wrong. */
@Tag("slow")
class LeasesTest {
    /** The jump is one that would keep a lease by the wall clock alive for an hour. */
    private static final String JUMP = """
            nodes: 2
            fail-fast: true
            script:
              - await: { event: leader, as: old }
              - clock: { node: old, jump: -1h }
              - isolate: old
              - await: settled
              - sleep: 1s
            """;

    private static final String CUT = """
            nodes: 2
            services: { zk: { nodes: 1 } }
            fail-fast: true
            script:
              - await: leader
              - isolate: leader
              - await: new-leader
              - await: settled
            """;

    private Bench bench;

    @BeforeEach
    void copyExamples(@TempDir Path dir) throws IOException {
        // Maven artifacts are fetched by the checkout's wrapper.
        System.setProperty("hustings.home", Cli.ROOT.toString());
        bench = new Bench(dir);
        try (Stream<Path> files = Files.list(Cli.ROOT.resolve("examples/leases"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, dir.resolve(file.getFileName()));
            }
        }
    }

    @Test
    void catchesOnlyTheRedisLeaseThatTrustsTheWallClock() throws IOException {
        Needs.program("python3");
        Needs.program("redis-server");

        assertThat(bench.on("run", "use: redis-lease.yaml\n" + JUMP).expect(0))
                .contains(" valid exclusive-leader", " valid election-safety", " valid election-liveness");
        assertThat(bench.on("run", "use: redis-wall-clock.yaml\n" + JUMP).expect(1))
                .contains("invalid exclusive-leader");
    }

    @Test
    void catchesOnlyTheLatchThatIgnoresALostConnection() throws IOException {
        assertThat(bench.on(
                                "run",
                                "use: curator.yaml\n" + CUT
                                        + "  - heal: all\n  - kill: leader\n  - await: new-leader\n")
                        .expect(0))
                .contains(" valid exclusive-leader", " valid election-liveness");
        assertThat(bench.on("run", "use: curator-careless.yaml\n" + CUT).expect(1))
                .contains("invalid exclusive-leader");
    }

    @Test
    void readsTheExamplesThatAreTooSlowToRun() {
        assertThat(Scenario.read(bench.dir().resolve("curator-696.yaml")).plan().script())
                .isNotEmpty();
        assertThat(Scenario.read(Cli.ROOT.resolve("examples/mongodb.yaml"))
                        .plan()
                        .subject()
                        .setup())
                .hasSize(1);
    }
}
