package dev.hustings.sandbox;

import static dev.hustings.sandbox.Rig.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.Sandbox.ExecResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessTest {
    private static final String TICK = "while :; do echo tick; sleep 0.01; done";
    private static final String STUBBORN_DAEMON = "trap '' TERM HUP INT; setsid sh -c '" + TICK + "' &";

    private static Path root;
    private static Rig rig;

    @BeforeAll
    static void open(@TempDir Path temp) throws IOException {
        root = temp.toRealPath().resolve("two words");
        rig = new Rig(root);
    }

    @AfterEach
    void killAll() {
        Rig.NODES.forEach(rig.sandbox::kill);
    }

    @AfterAll
    static void close() {
        rig.close();
    }

    private static void awaitTicks(String node, int more) {
        int wanted = rig.heard.lines(node).size() + more;
        Rig.until(() -> rig.heard.lines(node).size() >= wanted);
    }

    @Test
    void aNodeHasItsOwnNameFolderEnvironmentAndProcesses() {
        rig.start("n1", shell("exec sleep 100"));
        String script = "uname -n; pwd; echo \"$GREETING${HOME:-}\"; getent hosts n3 | tr -s ' ';"
                + " grep -l 'slee[p].100.$' /proc/[0-9]*/cmdline; cat /proc/$$/comm";
        rig.start("n2", new Command(List.of("sh", "-c", script), Map.of("PATH", "/usr/bin:/bin", "GREETING", "é $x")));
        assertThat(rig.awaitExit("n2")).isZero();
        assertThat(rig.heard.lines("n2"))
                .containsExactly("n2", root.resolve("n2").toString(), "é $x", rig.sandbox.address("n3") + " n3", "sh");
    }

    @Test
    void aNodeInheritsNoOpenFile() {
        rig.start("n1", Rig.command(List.of("ls", "-1", "/proc/self/fd")));
        rig.awaitExit("n1");
        assertThat(rig.heard.lines("n1")).containsExactly("0", "1", "2", "3"); // the last is the listing's own
    }

    @ParameterizedTest
    @CsvSource({"exit 0,0", "exit 42,42", "kill -TERM $$; sleep 9,143", "kill -KILL $$,137", "sleep 100 & exit 3,3"})
    void exitCodesAreTrue(String script, int exitCode) {
        rig.start("n1", shell("printf 'a\\r\\n\\nb' >&2; " + script));
        assertThat(rig.awaitExit("n1")).isEqualTo(exitCode);
        assertThat(rig.heard.lines("n1")).containsExactly("a", "", "b");
        assertThat(rig.sandbox.kill("n1")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"no-such-program,127,No such file", "/etc/passwd,126,Permission denied"})
    void aProgramThatCannotRunIsAnExit(String program, int exitCode, String cause) {
        rig.start("n1", Rig.command(List.of(program)));
        assertThat(rig.heard.exits).containsEntry("n1", exitCode);
        assertThat(rig.heard.lines("n1")).singleElement().asString().contains(program, cause);
    }

    @Test
    void aProgramThatBuffersPipesPrintsAtOnce() {
        rig.start("n1", shell("{ echo leader; sleep 100; } | grep leader"));
        rig.awaitLine("n1", "leader");
    }

    @Test
    void nodesThatWaitForACpuAreReportedAsStarved() {
        rig.heard.starvedNanos.clear();
        String oneCpu = "taskset -p -c $(cut -d' ' -f39 /proc/$$/stat) $$; ";
        rig.start("n1", shell(oneCpu + "for i in 1 2 3 4 5; do while :; do :; done & done; wait"));
        Rig.until(() -> rig.heard.starvedNanos.stream().anyMatch(nanos -> nanos >= 150_000_000));
    }

    @Test
    void aKillDeliversAllThatWasPrinted() {
        rig.start("n1", shell("sleep 100 & seq 20000; : >done; wait"));
        Rig.until(() -> Files.exists(root.resolve("n1/done")));
        assertThat(rig.sandbox.kill("n1")).isEqualTo(2);
        assertThat(rig.heard.lines("n1")).hasSize(20000).endsWith("20000");
        assertThat(rig.heard.exits).doesNotContainKey("n1");
    }

    @Test
    void anEndlessLineComesInPieces() {
        rig.start("n1", shell("head -c 200000 /dev/zero"));
        rig.awaitExit("n1");
        assertThat(rig.heard.lines("n1")).extracting(String::length).containsExactly(65536, 65536, 65536, 3392);
    }

    @Test
    void aNodeThatPrintsWithoutEndCanBeKilled() {
        rig.start("n1", Rig.command(List.of("yes", "y".repeat(200))));
        rig.awaitLine("n1", "y");
        assertThat(rig.sandbox.kill("n1")).isEqualTo(1);
    }

    @Test
    void aDaemonIsPausedResumedAndKilledAndItsNeighbourIsNot() {
        rig.start("n1", shell(STUBBORN_DAEMON + " exit 0"));
        rig.start("n2", shell(TICK));
        awaitTicks("n1", 3);
        assertThat(rig.sandbox.pause("n1")).isBetween(1, 2);
        awaitTicks("n2", 10); // lets what n1 had printed arrive
        int seen = rig.heard.lines("n1").size();
        awaitTicks("n2", 10);
        assertThat(rig.heard.lines("n1")).hasSize(seen);

        assertThat(rig.sandbox.resume("n1")).isBetween(1, 2);
        awaitTicks("n1", 3);
        assertThat(rig.sandbox.kill("n1")).isBetween(1, 2);
        seen = rig.heard.lines("n1").size();
        awaitTicks("n2", 10);
        assertThat(rig.heard.lines("n1")).hasSize(seen);
        assertThat(rig.heard.exits).doesNotContainKeys("n1", "n2");
    }

    @Test
    void aDaemonThatEndsIsReported() {
        rig.start("n1", shell("setsid sh -c 'sleep 0.1; echo last' & exit 0"));
        assertThat(rig.awaitExit("n1")).isZero();
        assertThat(rig.heard.lines("n1")).containsExactly("last");
    }

    @Test
    void orphansAreReaped() {
        rig.start(
                "n1",
                shell("pid=$(sh -c 'sleep 0.05 & echo $!'); while [ -e /proc/$pid ]; do sleep 0.01; done; exit 5"));
        assertThat(rig.awaitExit("n1")).isEqualTo(5);
    }

    @Test
    void stopLetsEvenAPausedNodeSayGoodbye() {
        rig.start("n1", shell("trap 'echo goodbye; exit 1' TERM; " + TICK));
        awaitTicks("n1", 1);
        rig.sandbox.pause("n1");
        assertThat(rig.sandbox.stop("n1", Rig.PATIENCE)).isPositive();
        assertThat(rig.heard.lines("n1")).endsWith("goodbye");
        assertThat(rig.heard.exits).doesNotContainKey("n1");
    }

    @Test
    void stopKillsANodeThatWillNotExit() {
        rig.start("n1", shell(STUBBORN_DAEMON + " wait"));
        awaitTicks("n1", 1);
        assertThat(rig.sandbox.stop("n1", Duration.ofMillis(50))).isGreaterThanOrEqualTo(2);
        assertThat(rig.sandbox.pause("n1")).isZero();
    }

    @Test
    void faultsOnANodeThatIsDownCountNothing() {
        Sandbox sandbox = rig.sandbox;
        assertThat(List.of(
                        sandbox.kill("n3"),
                        sandbox.pause("n3"),
                        sandbox.resume("n3"),
                        sandbox.stop("n3", Rig.PATIENCE)))
                .containsOnly(0);
        assertThat(sandbox.powerOff("n3")).isEqualTo(new Sandbox.PowerLoss(0, 0));
    }

    @Test
    void execRunsBesideANodeAndIsBounded() {
        assertThat(rig.sandbox.exec("n2", shell("sleep 100 & uname -n; exit 4"), Rig.PATIENCE))
                .isEqualTo(new ExecResult(4, false, "n2\n"));
        assertThat(rig.sandbox.exec("n2", shell("sleep 100"), Duration.ofMillis(50)))
                .isEqualTo(new ExecResult(137, true, ""));
        assertThat(rig.sandbox.exec("n2", shell("seq 100000"), Rig.PATIENCE).output())
                .hasSize(65536)
                .endsWith("99999\n100000\n");
    }

    @Test
    void aWrongCallIsRefusedAndTheSandboxGoesOn() {
        rig.start("n1", shell("exec sleep 100"));
        assertThatThrownBy(() -> rig.start("n1", shell("true"))).hasMessageContaining("already running");
        assertThatThrownBy(() -> rig.start("n2", Rig.command(List.of()))).hasMessageContaining("name of a program");
        assertThatThrownBy(() -> rig.start("n2", shell("a\0b"))).hasMessageContaining("NUL");
        assertThatThrownBy(() -> rig.sandbox.kill("n9")).hasMessageContaining("no node n9");
        assertThatThrownBy(() -> rig.sandbox.setNetwork(List.of(Rig.rule(1, "n1", "n9", new PacketRule.Hold()))))
                .hasMessageContaining("n9");
        assertThat(rig.sandbox.kill("n1")).isEqualTo(1);
    }
}
