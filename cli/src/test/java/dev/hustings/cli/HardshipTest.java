package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hustings.harness.Store;
import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.report.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever nodes, clients and the machine do, a run ends, says what happened, and leaves a history and no process. */
@Timeout(180)
class HardshipTest {
    private static final String IDLE =
            "system: { start: [sh, -c, 'echo up; sleep 600'], ready: { log: up } }\nnodes: 2\n";

    @TempDir
    Path dir;

    private RunFolder folder() {
        return new RunFolder(dir.resolve("run"));
    }

    @AfterEach
    void noProcessIsLeft() {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ProcessHandle.allProcesses().noneMatch(this::worksInTheRunsFolder));
    }

    private boolean worksInTheRunsFolder(ProcessHandle process) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                    .startsWith(dir);
        } catch (IOException gone) {
            return false;
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(setsid sleep 600 &); echo up",
                "trap \"\" TERM INT HUP; echo up; while :; do sleep 1; done",
                "echo up; yes",
                "echo up; yes | tr -d \"\\n\""
            })
    void anUnrulyNodeIsPausedKilledAndStarted(String program) throws IOException {
        Cli run = Cli.run(
                folder().dir(),
                "system: { start: [sh, -c, '" + program + "'], ready: { log: up } }\nnodes: 1\n"
                        + "script: [pause: n1, resume: n1, sleep: 100ms, kill: n1, start: n1]");
        assertThat(run.code()).as(run.output()).isZero();
        assertThat(Cli.of("report", folder().dir()).code()).isZero();
    }

    @Test
    void aNodeThatExitsByItselfFailsNoCrash() throws IOException {
        Cli run = Cli.run(folder().dir(), """
                system:
                  start: [sh, -c, 'test -e ran && { echo "<b>corrupt"; exit 7; }; touch ran; echo up; sleep 600']
                  ready: { log: ^up }
                nodes: 1
                script: [restart: n1]
                """);
        assertThat(run.code()).as(run.output()).isOne();
        assertThat(run.output()).containsPattern("invalid +no-crash +n1 .*7").contains("<b>corrupt");
    }

    /** Ignores interruption and closing until the test ends. */
    static final class Stuck implements Client {
        static final Semaphore RELEASE = new Semaphore(0);

        Stuck(Endpoint unused) {}

        @Override
        public Outcome invoke(Operation operation) {
            close();
            return Outcome.OK;
        }

        @Override
        public void close() {
            RELEASE.acquireUninterruptibly();
        }
    }

    @Test
    void aClientThatNeverReturnsMakesTheRunUnknown() throws IOException {
        try {
            Cli run = Cli.run(folder().dir(), """
                    system:
                      start: [sh, -c, 'echo up; sleep 600']
                      ready: { log: up }
                      client: { class: dev.hustings.cli.HardshipTest$Stuck }
                    nodes: 1
                    workload: { timeout: 50ms }
                    checks: { elect-within: 300ms }
                    script: [write: { node: n1, value: 1, expect: info }]
                    """);
            assertThat(run.code()).as(run.output()).isEqualTo(2);
            assertThat(run.output()).containsPattern("valid +expectations").containsPattern("unknown +coverage");
        } finally {
            Stuck.RELEASE.release(10_000);
        }
    }

    /** A register in the harness's own memory, which answers at once. */
    static final class Instant implements Client {
        private static final AtomicReference<Object> VALUE = new AtomicReference<>();

        Instant(Endpoint unused) {}

        @Override
        public Outcome invoke(Operation operation) {
            if (operation.isRead()) {
                return new Outcome.Ok(VALUE.get());
            } else if (operation.f().equals(Operation.CAS)) {
                return new Outcome.Failed("no");
            } else if (operation.key() instanceof Long) {
                VALUE.set(operation.value());
            }
            return Outcome.OK;
        }
    }

    @Test
    void aRunStopsWhileItsHistoryCanStillBeChecked() throws Exception {
        Path file = Files.writeString(dir.resolve("s.yaml"), """
                system:
                  start: [sh, -c, 'echo up; sleep 600']
                  ready: { log: up }
                  client: { class: dev.hustings.cli.HardshipTest$Instant }
                nodes: 1
                workload: { rate: 1000000 }
                script: [sleep: 10m]
                """);
        Path out = dir.resolve("out.txt");
        ProcessBuilder harness = Cli.process("run", file, "--out", folder().dir());
        harness.command().add(1, "-Xmx128m");
        assertThat(harness.redirectOutput(out.toFile()).start().waitFor())
                .as(Files.readString(out))
                .isEqualTo(2);
        assertThat(out).content().containsPattern(" valid +linearizability").contains("are all that a heap of 12");
        assertThat(folder().report()).isNotEmptyFile();
    }

    @Test
    void aKilledSandboxIsTheHarnesssFailureAndNoVerdict() throws Exception {
        Path file = Files.writeString(dir.resolve("s.yaml"), IDLE + "script: [pause: n1, sleep: 10m]");
        Process harness = Cli.spawn(dir.resolve("out.txt"), "run", file, "--out", folder().dir());
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> Files.readString(folder().history()).contains("paused"));
        harness.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .forEach(ProcessHandle::destroyForcibly);
        assertThat(harness.waitFor()).isEqualTo(255);
        assertThat(dir.resolve("out.txt"))
                .content()
                .contains("UNKNOWN: The harness failed")
                .doesNotContain("invalid");
        assertThat(Cli.of("report", folder().dir()).code()).isEqualTo(2);
    }

    @Test
    @Tag("slow")
    void aSuspendedHarnessDoesNotBlameTheCluster() throws Exception {
        Path file = Files.writeString(dir.resolve("s.yaml"), """
                system: { use: raft-node, args: [--election-timeout, 1000-2000], election-timeout: 2s }
                nodes: 3
                checks: { elect-within: 6s }
                script: [await: settled, kill: leader, await: settled]
                """);
        Path out = dir.resolve("out.txt");
        Process harness = Cli.spawn(out, "run", file, "--out", folder().dir());
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> Files.readString(folder().history()).contains("killed"));
        new ProcessBuilder("sh", "-c", "kill -STOP $0; sleep 7; kill -CONT $0", Long.toString(harness.pid()))
                .start()
                .waitFor();
        assertThat(harness.waitFor()).as(Files.readString(out)).isZero();
    }

    @Test
    void aFullDiskIsTheHarnesssFailureAndNoVerdict() throws Exception {
        Path small = Files.createDirectory(dir.resolve("small"));
        Path file = Files.writeString(dir.resolve("s.yaml"), """
                system:
                  start: [sh, -c, 'echo up; sleep 0.3; exec dd if=/dev/zero of=data']
                  ready: { log: up }
                nodes: 1
                script: [sleep: 2s]
                """);
        List<String> words = new ArrayList<>(List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=2m tmpfs \"$0\" && exec \"$@\"",
                small.toString()));
        words.addAll(Cli.process("run", file, "--out", small.resolve("run")).command());
        Path out = dir.resolve("out.txt");
        Process harness = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(out.toFile())
                .start();
        assertThat(harness.waitFor()).as(Files.readString(out)).isEqualTo(255);
        assertThat(out)
                .content()
                .contains("UNKNOWN: The harness failed", "disk is full")
                .doesNotContain("invalid");
    }

    @Test
    void nothingIsWrittenOutsideTheRunsFolder() throws IOException {
        Cli run = Cli.run(folder().dir(), "system: { start: x, files: { ../../../victim: gone } }");
        assertThat(run.code()).isEqualTo(254);
        assertThat(run.output()).contains("inside the node's folder");
        assertThat(Store.next(dir.resolve("store"), "../../x/../y").getParent()).hasParent(dir.resolve("store"));
    }

    @Test
    void aFailedRunKeepsNoValueFromTheEnvironment() throws IOException {
        Cli run = Cli.run(folder().dir(), """
                system:
                  start: [sh, -c, 'test -s secret && echo up; sleep 600']
                  ready: { log: up }
                  files: { secret: 'token ${env.PATH}', plain: '${node.name}' }
                nodes: 1
                script: [await: { log: never, timeout: 10ms }]
                """);
        assertThat(run.code()).as(run.output()).isEqualTo(2);
        assertThat(folder().data("n1").toFile().list()).containsExactly("plain");
        assertThat(List.of(folder().replay(), folder().result(), folder().history()))
                .allSatisfy(file -> assertThat(file).content().doesNotContain(System.getenv("PATH")));
    }

    /** Notes how many threads serve single calls, and never knows how one went. */
    static final class Lost implements Client {
        static final AtomicLong THREADS = new AtomicLong();

        Lost(Endpoint unused) {}

        @Override
        public Outcome invoke(Operation operation) {
            THREADS.set(Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().equals("hustings-call-n1"))
                    .count());
            return new Outcome.Unknown("lost");
        }
    }

    @Test
    void callsThatEndUnknownLeaveNoThreads() throws IOException {
        Cli run = Cli.run(folder().dir(), """
                system:
                  start: [sh, -c, 'echo up; sleep 600']
                  ready: { log: up }
                  client: { class: dev.hustings.cli.HardshipTest$Lost }
                nodes: 1
                workload: none
                checks: { elect-within: 300ms }
                script: [repeat: { times: 100, steps: [write: { node: n1, value: 1, expect: info }] }]
                """);
        assertThat(run.output()).containsPattern(" valid +expectations");
        assertThat(Lost.THREADS).hasValueLessThan(50);
    }
}
