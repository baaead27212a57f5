package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hustings.checkers.Verdict;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final String LOSE_THE_LEADER = """
            system: raft-node
            nodes: 3
            script:
              - await: write
              - clock: { node: all, jump: 1d }
              - kill: leader
              - await: { event: new-leader, as: next }
              - await: settled
            """;

    @TempDir
    Path dir;

    @Test
    void aRandomRunOfTheCorrectNodeIsValidAndLeavesItsFiles() throws IOException {
        var folder = new RunFolder(dir.resolve("a run é"));
        Cli run = Cli.run(folder.dir(), "system: raft-node\nnodes: 3\nduration: 3s\nfaults: [partition, pause]");
        assertThat(run.code()).as(run.output()).isZero();
        assertThat(run.output())
                .containsPattern("VALID: \\d+ faults.*\nReport: .*report.html\nRepeat: hustings run '.*' --seed 1\n$");
        assertThat(List.of(
                        folder.history(),
                        folder.edn(),
                        folder.replay(),
                        folder.report(),
                        folder.junit(),
                        folder.log("n1")))
                .allSatisfy(file -> assertThat(file).isNotEmptyFile());
        assertThat(Cli.of("check", folder.dir()).code()).isZero();
        assertThat(Cli.of("run", folder.dir() + ".yaml", "--out", folder.dir()))
                .satisfies(again -> assertThat(again.output()).contains("never overwritten"))
                .extracting(Cli::code)
                .isEqualTo(254);
    }

    @Test
    void aQuorumOneShortElectsTwoLeadersInATermAndDoesSoAgainOnReplay() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), """
                system: { use: raft-node, args: [--bug, quorum-short] }
                workload: none
                fail-fast: true
                script:
                  - repeat:
                      times: 30
                      steps:
                        - partition: [[leader], [follower, follower], [rest]]
                        - sleep: 600ms
                        - heal: all
                        - await: settled
                """);
        assertThat(run.code()).as(run.output()).isOne();
        assertThat(run.output())
                .containsPattern("INVALID: n\\d and n\\d both led term \\d+, from [\\d.]+ s and [\\d.]+ s");
        assertThat(Cli.of("replay", dir.resolve("run"), "--out", dir.resolve("again"))
                        .output())
                .contains("election-safety failed again in 1 of 1 runs");
    }

    @Test
    void aNodeThatNeverRetriesAnElectionFailsLiveness() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), """
                system:
                  use: raft-node
                  args: [--bug, no-election-retry]
                  start-order: in-turn   # only n3 stands at first, or the bug could strike before any leader is seen
                  overrides:
                    n1: &patient { first-start: { args: --election-timeout 50000-60000 } }
                    n2: *patient
                nodes: 3
                fail-fast: true
                checks: { elect-within: 2s }
                script:
                  - await: write
                  - restart: [n1, n2]
                  - repeat:
                      times: 10
                      steps:
                        - await: settled
                        - isolate: all
                        - kill: leader
                        - sleep: 600ms
                        - heal: network
                        - await: settled
                        - heal: all
                """);
        assertThat(run.code()).as(run.output()).isOne();
        assertThat(run.output())
                .containsPattern(
                        "invalid +election-liveness +n\\d.* were calm from [\\d.]+ s to .* candidate in term \\d");
    }

    @Test
    void aScriptsOperationsAreCheckedAndItsExpectationsJudged() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), """
                system: { use: raft-node, args: [--bug, local-reads, --election-timeout, 500-800], election-timeout: 800ms }
                nodes: 3
                workload: none
                script:
                  - await: { event: leader, as: old }
                  - write: { node: old, value: old, expect: ok, timeout: 10s }
                  - isolate: old
                  - await: { event: new-leader, as: next }
                  - write: { node: next, value: new, expect: ok, timeout: 10s }
                  - read: { node: old, returns: new, timeout: 10s }
                """);
        assertThat(run.output())
                .containsPattern("invalid +linearizability .*stale read")
                .containsPattern("invalid +expectations .*returned \"old\"; expected \"new\"");
    }

    @Test
    void aWaitInVainIsUnknown() throws IOException {
        Cli run = Cli.run(
                dir.resolve("run"), "system: raft-node\nnodes: 1\nscript: [await: { log: never, timeout: 100ms }]");
        assertThat(run.code()).as(run.output()).isEqualTo(2);
        assertThat(run.output()).containsPattern("UNKNOWN: .*waited 100ms in vain for a line with 'never'");
    }

    @Test
    void aNodeThatFailsToStartShowsItsCommandExitCodeAndLastLines() throws IOException {
        Cli run = Cli.run(
                dir.resolve("run"), "system: { start: [sh, -c, 'echo no disk; exit 3', '${env.PATH}'] }\nnodes: 1");
        assertThat(run.code()).isEqualTo(254);
        assertThat(run.output())
                .contains("exited with code 3", "sh -c 'echo no disk; exit 3' '${env.PATH}'", "    no disk");
        assertThat(Cli.run(dir.resolve("missing"), "system: { start: no-such-server, install: Get it. }")
                        .output())
                .contains("Its program is missing or cannot be run. Get it.");
    }

    @Test
    void aWrongScenarioIsRefusedBeforeAnythingStarts() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), "system: etdc");
        assertThat(run.code()).isEqualTo(254);
        assertThat(run.output()).contains("run.yaml:1: unknown system 'etdc'; did you mean 'etcd'?");
        assertThat(dir.resolve("run")).doesNotExist();
        assertThat(Cli.of("run").code()).isEqualTo(254);
        assertThat(Cli.of("rnu").code()).isEqualTo(254);
    }

    @Test
    void twoRunsSideBySideTouchNeitherEachOtherNorTheHost() throws Exception {
        List<String> interfaces = interfaces();
        long drift = System.currentTimeMillis() - System.nanoTime() / 1_000_000;
        Path file = Files.writeString(dir.resolve("s.yaml"), LOSE_THE_LEADER);
        var other = CompletableFuture.supplyAsync(() -> Cli.of("run", file, "--out", dir.resolve("a")));
        assertThat(List.of(Cli.of("run", file, "--out", dir.resolve("b")), other.get()))
                .allSatisfy(run -> assertThat(run.code()).as(run.output()).isZero());
        assertThat(processesIn(dir)).isEmpty();
        assertThat(interfaces()).isEqualTo(interfaces);
        assertThat(Math.abs(System.currentTimeMillis() - System.nanoTime() / 1_000_000 - drift))
                .isLessThan(60_000);
    }

    private static List<String> interfaces() throws IOException {
        return NetworkInterface.networkInterfaces()
                .map(each -> each.getName() + each.getInterfaceAddresses())
                .toList();
    }

    private static List<ProcessHandle> processesIn(Path dir) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(dir.toString()))
                .toList();
    }

    private Process underWay(RunFolder folder) throws IOException {
        Path file = Files.writeString(dir.resolve("s.yaml"), LOSE_THE_LEADER + "  - pause: next\n  - sleep: 10m\n");
        Process harness = Cli.spawn(dir.resolve("out.txt"), "run", file, "--out", folder.dir());
        await().atMost(LONG)
                .ignoreExceptions()
                .until(() -> Files.readString(folder.history()).contains("paused"));
        return harness;
    }

    @Test
    void anInterruptedRunIsCheckedAndReported() throws Exception {
        var folder = new RunFolder(dir.resolve("run"));
        Process harness = underWay(folder);
        harness.destroy();
        assertThat(harness.waitFor()).isEqualTo(2);
        assertThat(dir.resolve("out.txt"))
                .content()
                .containsPattern("valid +election-safety")
                .contains("Report: ");
        assertThat(RunResult.read(folder.result()).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(processesIn(dir)).isEmpty();
    }

    @Test
    void noNodeSurvivesAKilledHarnessAndItsHistoryCanBeRead() throws Exception {
        var folder = new RunFolder(dir.resolve("run"));
        Process harness = underWay(folder);
        List<ProcessHandle> started = harness.descendants().toList();
        assertThat(started).hasSizeGreaterThan(2);
        harness.destroyForcibly().waitFor();
        await().atMost(LONG)
                .until(() -> started.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
        assertThat(Cli.of("report", folder.dir()).code()).isEqualTo(2);
        assertThat(folder.report()).isNotEmptyFile();
    }
}
