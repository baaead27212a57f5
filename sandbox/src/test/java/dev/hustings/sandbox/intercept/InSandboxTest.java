package dev.hustings.sandbox.intercept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.hustings.sandbox.Sandbox;
import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.SandboxSpec;
import dev.hustings.sandbox.Sandboxes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/** Clocks and disks through a real sandbox, where a node has its own pids and mounts. Each test has its own node. */
class InSandboxTest {
    /** A folder below a mount point, whose path changes once the node's mounts are gone. */
    static final class BelowAMount implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
                throws IOException {
            return Files.createTempDirectory(Path.of("/dev/shm"), "hustings");
        }
    }

    private static final Heard HEARD = new Heard();
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static Sandbox sandbox;

    @TempDir(factory = BelowAMount.class)
    static Path folder;

    @BeforeAll
    static void open() {
        Program.requireSupport();
        List<SandboxSpec.Node> nodes = List.of("skewed", "bystander", "voter", "cut", "failing").stream()
                .map(name -> new SandboxSpec.Node(name, folder, null))
                .toList();
        sandbox = Sandboxes.open(new SandboxSpec(nodes, 1, true, true), HEARD);
    }

    @AfterAll
    static void close() {
        if (sandbox != null) {
            sandbox.close();
        }
        assertThat(HEARD.troubles).isEmpty();
    }

    private static Command shell(String script) {
        return new Command(List.of("sh", "-c", script), Map.of("PATH", "/usr/bin:/bin"));
    }

    /** Starts the node, and returns what the script printed as its last line. The node then waits. */
    private static String start(String node, String script) {
        HEARD.lines.clear();
        sandbox.start(node, 1, shell("echo said $(" + script + "); exec sleep 9999"));
        return await().pollInterval(Duration.ofMillis(5))
                .atMost(PATIENCE)
                .until(
                        () -> HEARD.lines.stream()
                                .filter(line -> line.startsWith(node + " said"))
                                .findFirst(),
                        line -> line.isPresent())
                .orElseThrow()
                .substring((node + " said").length())
                .trim();
    }

    private static void assertAhead(String printedSeconds, long seconds) {
        assertThat(Long.parseLong(printedSeconds.trim()) - System.currentTimeMillis() / 1000)
                .isCloseTo(seconds, within(60L));
    }

    @Test
    void aSkewReachesItsNodeAloneAndOutlivesAPowerLoss() {
        assertAhead(start("skewed", "date +%s"), 0);
        assertThat(sandbox.setClock("skewed", Duration.ofHours(-1), 1)).isEqualTo(1);
        assertAhead(sandbox.exec("skewed", shell("date +%s"), PATIENCE).output(), -3600);
        assertAhead(start("bystander", "date +%s"), 0);
        sandbox.powerOff("skewed");
        assertAhead(start("skewed", "date +%s"), -3600);
        assertThatThrownBy(() -> sandbox.setClock("skewed", Duration.ZERO, 0)).hasMessageContaining("0.001");
    }

    @Test
    void aVoteThatWasNotSyncedIsKeptByAKillAndLostByAPowerLoss() {
        start("voter", "echo n1 >vote; sync vote; echo n2 >vote");
        sandbox.kill("voter");
        assertThat(start("voter", "cat vote")).isEqualTo("n2");
        assertThat(sandbox.powerOff("voter").bytesDiscarded()).isEqualTo(3);
        assertThat(start("voter", "cat vote; echo n3 >vote")).isEqualTo("n1");
        sandbox.exec("voter", shell("sync vote"), PATIENCE);
        assertThat(sandbox.powerOff("voter").bytesDiscarded()).isZero();
        assertThat(start("voter", "cat vote; echo n4 >vote")).isEqualTo("n3");
        sandbox.kill("voter");
        assertThat(sandbox.powerOff("voter")).isEqualTo(new Sandbox.PowerLoss(0, 3));
    }

    @Test
    void aFileCutShortWhileItsNodeIsDownStaysSo() throws IOException {
        start("cut", "echo one >log; sync log; echo two >>log");
        sandbox.kill("cut");
        Files.writeString(folder.resolve("log"), "one\nt");
        start("cut", "echo more >>log");
        sandbox.powerOff("cut");
        assertThat(folder.resolve("log")).hasContent("one\nt");
    }

    @Test
    void aNodeSeesItsSyncFail() {
        sandbox.setSync("failing", Duration.ZERO, true);
        assertThat(start("failing", "echo x >failing; sync failing 2>&1")).contains("Input/output error");
        assertThat(sandbox.setSync("failing", Duration.ZERO, false)).isEqualTo(1);
    }
}
