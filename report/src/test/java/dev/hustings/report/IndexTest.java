package dev.hustings.report;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.UNKNOWN;
import static dev.hustings.checkers.Verdict.VALID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexTest {
    @TempDir
    Path dir;

    private void run(String folder, String check, Verdict verdict, String summary) throws IOException {
        RunFolder run = new RunFolder(dir.resolve(folder));
        new RunResult("raft", 1, List.of(new CheckResult(check, verdict, summary)), "", null).write(run.result());
        Files.writeString(run.report(), "");
    }

    private Totals index(Path... dirs) throws IOException {
        return Reports.index(List.of(dirs), dir.resolve("index.html"));
    }

    private String page() throws IOException {
        return Files.readString(dir.resolve("index.html"));
    }

    @Test
    void groupsFailuresByCauseAndCountsEachRunOnce() throws IOException {
        run("raft/1 #a", "election-safety", INVALID, "n2 and n4 both led term 7");
        run("raft/2", "election-safety", INVALID, "n1, n3 and n5 both led term 12 (n1 was paused)");
        run("raft/3", "no-crash", INVALID, "n1 exited with 2");
        run("raft/4", "no-crash", VALID, "No node exited");
        Path latest = Files.createSymbolicLink(dir.resolve("latest"), dir.resolve("raft/4"));
        assertThat(index(dir, latest)).isEqualTo(new Totals(INVALID, 1, 3, 0));
        assertThat(page())
                .containsSubsequence(
                        "2 causes", "election-safety</b> in 2 runs", "no-crash</b> in 1 run", "1 valid run")
                .contains("href=\"raft/1%20%23a/report.html\"");
    }

    @Test
    void aHuntsToleranceOfUnknownRunsCarriesOver() throws IOException {
        run("shard/b", "coverage", UNKNOWN, "No kill took effect");
        new HuntResult(
                        "raft",
                        1,
                        VALID,
                        "nothing found",
                        900,
                        List.of(
                                new HuntResult.Run("a", 1, VALID, null, "fine", 1),
                                new HuntResult.Run("b", 2, UNKNOWN, "coverage", "No kill took effect", 2)))
                .write(dir.resolve("shard/result.json"));
        assertThat(index(dir.resolve("shard/b"), dir)).isEqualTo(new Totals(VALID, 1, 0, 1));
        assertThat(page()).contains("1 hunt", "nothing found");
    }

    @Test
    void aRunWithoutAReadableResultIsUnknown() throws IOException {
        run("fine", "no-crash", VALID, "No node exited");
        Output.write(dir.resolve("killed/history.jsonl"), "");
        Output.write(dir.resolve("damaged/result.json"), "{");
        assertThat(index(dir)).isEqualTo(new Totals(UNKNOWN, 1, 0, 2));
        assertThat(page()).contains("The run was cut short", "is not a result");
    }

    @Test
    void aShardThatLeftNothingIsRefused() throws IOException {
        run("shard-0", "no-crash", VALID, "No node exited");
        Path empty = Files.createDirectory(dir.resolve("shard-1"));
        assertThatThrownBy(() -> index(dir.resolve("shard-0"), empty)).hasMessageContaining("shard-1 holds no run");
    }
}
