package dev.hustings.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LargeRunTest extends InBrowser {
    private static final String DATA =
            "new Response(new Blob([Uint8Array.from(atob(data.textContent), c => c.charCodeAt(0))])"
                    + ".stream().pipeThrough(new DecompressionStream('deflate'))).json()";

    @Test
    void keepsWhatIsNearTheViolationAndSaysWhatItLeftOut() throws IOException {
        LargeRun run = LargeRun.write(dir, 1_000_000, 1_000_000, 12);
        run.report();
        assertThat(Files.size(run.folder().report())).isLessThan(10_000_000);
        browser.open(run.folder().report());

        String near = "(time => Math.abs(time / 1e6 - " + run.violationMillis() + " + 0.01) < 15000)";
        assertThat(browser.number(
                        DATA + ".then(run => run.operations.rows.map(row => row[1]).filter(" + near + ").length)"))
                .isEqualTo(30_000);
        assertThat(browser.number(DATA + ".then(run => d3.sum(run.operations.rates.rows, row => row[1] + row[2]))"))
                .isEqualTo(1_000_000);
        assertThat(browser.text("#covered"))
                .containsPattern("Left out\\s+940,000 operations and 9\\d\\d,\\d{3} log lines");
        assertThat(browser.text(".line.current")).contains("at=6666");
        browser.click("#search", "");
        browser.type("left out");
        assertThat(browser.text(".line.gap")).containsPattern("lines left out, from line \\d+ of n1.log");
    }

    @Test
    void keepsLessOfTextThatDoesNotCompress() throws IOException {
        LargeRun run = LargeRun.write(dir, 100_000, 100_000, 75);
        run.report();
        assertThat(Files.size(run.folder().report())).isLessThan(10_000_000);
        browser.open(run.folder().report());
        assertThat(browser.text("#covered")).contains("70,000 operations");
    }
}
