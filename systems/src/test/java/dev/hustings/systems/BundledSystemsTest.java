package dev.hustings.systems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.Run;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.scenario.Bundles;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event;
import dev.hustings.report.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each bundled client against one real server, started from a copy of the printed system file. */
class BundledSystemsTest {
    @TempDir
    Path dir;

    private RunResult run(String system, String rest) throws IOException {
        Files.write(dir.resolve("copy.yaml"), Bundles.file(system).orElseThrow());
        Path file = Files.writeString(dir.resolve("test.yaml"), "system: copy.yaml\nnodes: 1\n" + rest);
        RunResult result = Runs.run(Scenario.read(file), dir.resolve("run"));
        assertThat(result.verdict()).as(result.headline()).isEqualTo(Verdict.VALID);
        return result;
    }

    private void keepsARegister(String system) throws IOException {
        RunResult result = run(system, """
                workload: { use: none, timeout: 30s }
                script:
                  - await: write
                  - read: { node: n1, returns: null }
                  - cas: { node: n1, from: 1, to: 2, expect: fail }
                  - write: { node: n1, value: 1, expect: ok }
                  - write: { node: n1, value: zwölf, expect: ok }
                  - cas: { node: n1, from: 1, to: 3, expect: fail }
                  - read: { node: n1, returns: zwölf }
                  - cas: { node: n1, from: zwölf, to: 4, expect: ok }
                  - kill: n1
                  - start: n1
                  - await: write
                  - read: { node: n1, returns: 4 }
                """);
        assertThat(Runs.checks(result, Verdict.VALID)).contains("expectations", "linearizability");
    }

    private void keepsASet(String system) throws IOException {
        RunResult result = run(system, """
                workload: { use: set, rate: 50, timeout: 30s }
                script: [repeat: { times: 12, steps: [await: write] }]
                """);
        assertThat(Runs.checks(result, Verdict.VALID)).contains("set");
        List<Event.Op> done = Runs.acknowledged(dir.resolve("run"));
        List<Object> added = done.stream()
                .filter(op -> op.f().equals("add"))
                .map(Event.Op::value)
                .toList();
        assertThat(added).hasSizeGreaterThanOrEqualTo(12);
        assertThat(List.<Object>copyOf((List<?>) done.get(done.size() - 1).value()))
                .containsAll(added);
    }

    @ParameterizedTest
    @ValueSource(strings = {"etcd", "redis"})
    void register(String system) throws IOException {
        keepsARegister(system);
    }

    @ParameterizedTest
    @ValueSource(strings = {"etcd", "redis"})
    void set(String system) throws IOException {
        keepsASet(system);
    }

    @Test
    @Tag("slow")
    void zooKeeperRegister() throws IOException {
        keepsARegister("zookeeper");
    }

    @Test
    @Tag("slow")
    void zooKeeperSet() throws IOException {
        keepsASet("zookeeper");
    }

    @ParameterizedTest
    @ValueSource(strings = {"etcd", "redis", "redis-sentinel"})
    void aMissingServerSaysHowToInstallIt(String system) {
        Scenario scenario = Scenario.parse("{ nodes: 1, system: { use: " + system + ", vars: { program: absent } } }");
        assertThatThrownBy(() -> Run.of(scenario, new RunOptions(1, dir, "")))
                .hasMessageContaining("Its program is missing")
                .hasMessageContaining("Debian");
    }
}
