package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import dev.hustings.history.format.HistoryWriter;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path dir;

    private int report(Object... arguments) {
        Stream<String> words =
                Stream.concat(Stream.of("report"), Stream.of(arguments).map(Object::toString));
        return Main.execute(new PrintWriter(output), new PrintWriter(output), words.toArray(String[]::new));
    }

    /** A run that was killed in the middle of a line, after these nodes had claimed term 1. */
    private RunFolder killedRun(String name, String... leaders) throws IOException {
        RunFolder folder = new RunFolder(Files.createDirectory(dir.resolve(name)));
        SystemInfo system = new SystemInfo(
                "raft",
                List.of("n1", "n2", "n3"),
                Duration.ofMillis(300),
                Duration.ZERO,
                Set.of(),
                Set.of(Kind.LEADER),
                true,
                false,
                false);
        Header header = new Header(
                "raft", 7, Instant.EPOCH, List.of(system), null, false, false, Set.of(), null, CheckSettings.DEFAULT);
        try (HistoryWriter writer = new HistoryWriter(Files.newOutputStream(folder.history()), header)) {
            for (Change change : List.of(Change.STARTED, Change.READY)) {
                system.nodes().forEach(node -> writer.write(new Event.Lifecycle(0, node, 1, change, null, null)));
            }
            writer.write(new Event.Mark(0, Event.Mark.Turn.BEGAN, ""));
            for (String leader : leaders) {
                writer.write(new Event.Observation(1000, leader, 1, Kind.LEADER, 1L, null, null, "leads"));
            }
        }
        Files.writeString(folder.history(), "{\"time\":20", StandardOpenOption.APPEND);
        return folder;
    }

    @Test
    void findsTheViolationOfAKilledRun() throws IOException {
        RunFolder folder = killedRun("run", "n1", "n2");
        assertThat(report(folder.dir())).isEqualTo(1);
        assertThat(output.toString())
                .contains("invalid: n1 and n2 both led term 1", folder.report().toString());
        assertThat(RunResult.read(folder.result()).seed()).isEqualTo(7);
        assertThat(List.of(folder.report(), folder.junit())).allMatch(Files::exists);
    }

    @Test
    void neverCallsAKilledRunValid() throws IOException {
        assertThat(report(killedRun("run", "n1").dir())).isEqualTo(2);
    }

    @Test
    void neverCallsARunValidThatWasKilledInItsChecks() throws IOException {
        var folder = new RunFolder(dir.resolve("run"));
        assertThat(Cli.run(folder.dir(), "{ system: { start: sleep 600 }, nodes: 1, script: [sleep: 1ms] }")
                        .code())
                .isZero();
        Files.delete(folder.result());
        assertThat(report(folder.dir())).isEqualTo(2);
    }

    @Test
    void replacesOnlyAnIndexWithAnIndex() throws IOException {
        RunFolder folder = killedRun("run", "n1");
        report(folder.dir());
        Path own = Files.writeString(dir.resolve("index.html"), "<p>Mine");
        assertThat(report(dir)).isEqualTo(254);
        assertThat(report(dir, "--out", folder.report())).isEqualTo(254);
        assertThat(Cli.of("check", folder.dir(), "--report", own).code()).isEqualTo(254);
        assertThat(own).hasContent("<p>Mine");
        assertThat(report(dir, "--out", dir.resolve("all.html"))).isEqualTo(2);
        assertThat(report(dir, "--out", dir.resolve("all.html"))).isEqualTo(2);
    }

    @Test
    void leavesProbesOutOfAStoresIndex() throws IOException {
        killedRun(".probes", "n1");
        killedRun("run", "n1");
        report(dir);
        assertThat(output.toString()).contains("1 run:");
    }

    @Test
    void keepsARecordedVerdict() throws IOException {
        RunFolder folder = killedRun("run", "n1");
        RunResult result =
                new RunResult("raft", 7, List.of(new CheckResult("no-crash", Verdict.VALID, "fine")), "again", null);
        result.write(folder.result());
        assertThat(report(folder.dir())).isZero();
        assertThat(RunResult.read(folder.result())).isEqualTo(result);
    }

    @Test
    void indexesSeveralRunsWithTheGravestVerdict() throws IOException {
        Path invalid = killedRun("a", "n1", "n2").dir();
        Path unknown = killedRun("b", "n1").dir();
        report(invalid);
        assertThat(report(dir)).isEqualTo(1);
        assertThat(dir.resolve("index.html")).content().contains("2 runs: 1 invalid, 1 unknown", "\"a/report.html\"");
        assertThat(report(unknown, invalid, "--out", dir.resolve("new/all.html")))
                .isEqualTo(1);
        assertThat(dir.resolve("new/all.html")).content().contains("\"../a/report.html\"");
    }

    @Test
    void refusesBadInputAndLosesNothing() throws IOException {
        assertThat(report(dir)).isEqualTo(254);
        assertThat(report(dir.resolve("absent"))).isEqualTo(254);
        RunFolder folder = killedRun("run", "n1");
        assertThat(report(folder.history())).isEqualTo(254);
        assertThat(report(dir, "--out", dir)).isEqualTo(254);
        assertThat(report(dir, "--out", folder.history())).isEqualTo(254);
        Files.writeString(folder.result(), "{\"format\": 2}");
        assertThat(report(folder.dir())).isEqualTo(254);
        assertThat(folder.result()).hasContent("{\"format\": 2}");
        assertThat(output.toString())
                .containsSubsequence(
                        "holds no run", "no such folder", "is a file", "--out takes", "--out takes", "later release");
    }
}
