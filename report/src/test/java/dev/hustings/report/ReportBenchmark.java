package dev.hustings.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs only when named, with {@code -Dtest=ReportBenchmark}, so the report's code is cold as it is after a run. */
class ReportBenchmark {
    private static final int OPERATIONS = Integer.getInteger("operations", 1_000_000);

    @Test
    void writesAndOpens(@TempDir Path profile) throws IOException {
        LargeRun run = LargeRun.write(Path.of("target/benchmark"), OPERATIONS, OPERATIONS, 12);
        run.writeHistory();
        History history = run.story().history();
        long start = System.nanoTime();
        Reports.write(run.folder(), history, run.story().result());
        double writing = (System.nanoTime() - start) / 1e9;
        double megabytes = Files.size(run.folder().report()) / 1e6;
        try (Browser browser = new Browser(profile)) {
            browser.open(run.folder().report());
            String painted =
                    "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";
            double opening = browser.number(painted) / 1e3;
            System.out.printf(
                    "%,d operations and %.1f MB of logs: %.2f MB, written in %.2f s, opened in %.2f s%n",
                    OPERATIONS, OPERATIONS / 1e4, megabytes, writing, opening);
            assertThat(megabytes).isLessThanOrEqualTo(10);
            assertThat(writing).isLessThanOrEqualTo(3);
            assertThat(opening).isLessThanOrEqualTo(2);
        }
    }
}
