package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.Verdict;
import dev.hustings.report.HuntResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HuntCommandTest {
    private static final String STALE =
            "system: { use: raft-node, args: [--bug, local-reads] }\nnodes: 3\nfaults: [partition]";

    @TempDir
    Path dir;

    private Path scenario(String text) throws IOException {
        return Files.writeString(dir.resolve("s.yaml"), text);
    }

    @Test
    void stopsAtTheFirstInvalidRunAndKeepsIt() throws IOException {
        Cli hunt = Cli.of("hunt", scenario(STALE), "--no-shrink", "--budget", "2m", "--out", dir.resolve("hunt"));
        assertThat(hunt.code()).as(hunt.output()).isOne();
        HuntResult result = HuntResult.read(dir.resolve("hunt/result.json"));
        assertThat(result.runs())
                .filteredOn(run -> run.verdict() == Verdict.INVALID)
                .isNotEmpty()
                .allSatisfy(run -> assertThat(
                                dir.resolve("hunt").resolve(run.folder()).resolve("replay.yaml"))
                        .exists());
    }

    @Test
    void aShardTakesItsOwnSeedsAndDropsValidRuns() throws IOException {
        Path file = scenario("system: raft-node\nnodes: 1\nscript: [await: write, await: read]");
        Path out = dir.resolve("hunt");
        Cli hunt = Cli.of("hunt", file, "--budget", "1s", "--jobs", 2, "--seed", 100, "--shard", "2/5", "--out", out);
        assertThat(hunt.code()).as(hunt.output()).isZero();
        assertThat(HuntResult.read(out.resolve("result.json")).runs())
                .extracting(HuntResult.Run::seed)
                .containsExactlyInAnyOrder(102L, 107L);
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("result.json", "index.html");
        assertThat(Cli.of("hunt", file, "--shard", "5/5").code()).isEqualTo(254);
    }

    @Test
    void tooManyUnknownRunsMakeTheHuntUnknown() throws IOException {
        Path file = scenario("system: raft-node\nnodes: 1\nscript: [await: { log: never, timeout: 10ms }]");
        assertThat(Cli.of("hunt", file, "--budget", "1s", "--jobs", 1, "--out", dir.resolve("hunt"))
                        .code())
                .isEqualTo(2);
    }

    @Test
    @Tag("slow")
    void shrinksWhatItFindsToAScriptThatOnlyTheBugFails() throws IOException {
        Path out = dir.resolve("hunt");
        assertThat(Cli.of("hunt", scenario(STALE), "--no-shrink", "--out", out).code())
                .isOne();
        Cli shrink = Cli.of("shrink", out, "--out", dir);
        assertThat(shrink.output()).containsPattern("Shrunk to [123] fault");
        String minimal = Files.readString(dir.resolve("minimal.yaml"));
        assertThat(Cli.run(dir.resolve("bug"), minimal).code()).isOne();
        assertThat(Cli.run(dir.resolve("fixed"), minimal.replace("local-reads", "none"))
                        .code())
                .isZero();
    }
}
