package dev.hustings.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hustings.history.Event;
import dev.hustings.history.format.Histories;
import dev.hustings.report.RunFolder;
import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
@ExtendWith(TestEngine.class)
class DockerTest {
    private static final String IDLE = """
            system: { start: [sh, -c, 'echo up in $IMAGE; exec sleep 99'], ready: { log: up } }
            nodes: 1
            script: [sleep: 1ms]
            """;

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"local", "container"})
    void etcdRunsFromAnImageUnderFaults(String where) throws IOException {
        TestEngine.sandbox(where);
        int year = Year.now(ZoneOffset.UTC).getValue();
        RunFolder folder = Runs.valid(dir, """
                system: { use: etcd, image: hustings-test/etcd, vars: { program: etcd } }
                nodes: 3
                script:
                  - await: { event: write, timeout: 60s }
                  - isolate: leader
                  - await: { event: new-leader, timeout: 60s }
                  - heal: all
                  - kill: leader
                  - await: { event: new-leader, timeout: 60s }
                  - heal: all
                  - pause: leader
                  - await: { event: new-leader, timeout: 60s }
                  - heal: all
                  - clock: { node: n1, jump: 87600h }
                  - await: { event: write, timeout: 60s }
                  - restart: n1
                  - await: { node: n1, timeout: 60s, log: '"ts":"(%d|%d)-' }
                """.formatted(year + 9, year + 10));
        assertThat(Histories.read(folder.dir()).events().stream()
                        .filter(Event.Effect.class::isInstance)
                        .flatMap(event -> ((Event.Effect) event).counts().entrySet().stream())
                        .filter(count -> count.getValue() != 0)
                        .map(Map.Entry::getKey))
                .contains("packets-dropped", "processes-signalled", "processes-skewed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "container"})
    void aNodeSeesItsImageItsFolderAndTheScenarios(String where, @TempDir Path hidden) throws IOException {
        TestEngine.sandbox(where);
        Path odd = Files.createDirectory(dir.resolve("a, b:é"));
        Files.writeString(odd.resolve("look.sh"), """
                test -e /mark && echo "marked by $(read -r name </mark; echo $name)"
                echo $1 >/mark
                echo kept >"${0%%/*}/$1.out"
                test -e '%s' || echo "sees no more of the machine"
                echo "up in $IMAGE with [$DOCKER_HOST] and $OWN"
                exec python3 -S -c 'import time; time.sleep(99)'
                """.formatted(hidden));
        RunFolder folder = Runs.valid(Files.createSymbolicLink(dir.resolve("link"), odd), """
                system:
                  image: hustings-test/python
                  start: sh ${scenario.dir}/look.sh ${node.name}
                  env: { OWN: more }
                  ready: { log: up in }
                nodes: 2
                script: [restart: n2, await: { node: n2, log: marked by n2, timeout: 60s }]
                """);
        assertThat(folder.log("n1"))
                .content()
                .contains("sees no more of the machine", "up in python with [] and more")
                .doesNotContain("marked");
        assertThat(odd.resolve("n1.out")).hasContent("kept");
        assertThat(Image.named("hustings-test/python").unpack().resolve("mark")).doesNotExist();
    }

    @Test
    void theBundledNodeRunsOnTheContainersJava() throws IOException {
        TestEngine.sandbox("container");
        Runs.valid(dir, """
                system: { use: raft-node, ready: { within: 90s } }
                nodes: 1
                workload: none
                script:
                  - await: { event: leader, timeout: 60s }
                  - write: { node: n1, value: 1, expect: ok, timeout: 30s }
                  - kill: n1
                  - write: { node: n1, value: 2, expect: not-ok } # on the connection that the first left open
                  - write: { node: n1, value: 3, expect: fail }
                """);
    }

    @Test
    void aMachineWithoutNamespacesUsesAContainerUnlessToldNotTo() throws IOException {
        String path = Runs.pathWithoutNamespaces(dir);
        assertThat(Runs.elsewhere(dir, IDLE, Map.of("PATH", path, "HUSTINGS_SANDBOX", "local")))
                .contains("does not let this user make namespaces");
        assertThat(Runs.elsewhere(dir, IDLE, Map.of("PATH", path)))
                .containsOnlyOnce("so it runs in a Docker container")
                .endsWith("valid");
        assertThat(new RunFolder(dir.resolve("run")).log("n1")).content().contains("up in agent");
    }

    @Test
    void aKilledOwnerLeavesNoContainer() throws IOException {
        Process owner = Runs.start(dir, IDLE.replace("1ms", "90s"), Map.of("HUSTINGS_SANDBOX", "container"));
        try {
            Path log = new RunFolder(dir.resolve("run")).log("n1");
            await().atMost(Duration.ofSeconds(90)).until(() -> Files.exists(log) && Files.size(log) > 0);
            assertThat(TestEngine.containers()).hasSize(1);
        } finally {
            owner.destroyForcibly();
        }
        TestEngine.awaitNoContainer();
    }

    @Test
    void aWrongImageIsExplained() {
        // Nothing listens there, in the engine's own network.
        assertThatThrownBy(() -> Runs.valid(dir, IDLE.replace("start:", "image: '127.0.0.1:1/none', start:")))
                .isInstanceOf(SandboxException.class)
                .hasMessageContainingAll("cannot pull the image 127.0.0.1:1/none", "refused", "Check its name");
        assertThatThrownBy(() -> Runs.valid(dir, IDLE.replace("start:", "image: Not An Image, start:")))
                .isInstanceOf(SandboxException.class)
                .hasMessageContaining("Not An Image");
        assertThatThrownBy(() -> Runs.valid(dir, IDLE.replace("start:", "image: hustings-test/etcd, start:")))
                .hasMessageContainingAll("missing from the image hustings-test/etcd", "Cannot run sh");
    }

    @Test
    void anAgentImageWithoutTheToolsIsExplained() throws IOException {
        var env = Map.of("HUSTINGS_SANDBOX", "container", "HUSTINGS_AGENT_IMAGE", "hustings-test/python");
        assertThat(Runs.elsewhere(dir, IDLE, env)).contains("has no java", "HUSTINGS_AGENT_IMAGE");
    }
}
