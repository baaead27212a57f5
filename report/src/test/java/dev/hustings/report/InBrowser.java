package dev.hustings.report;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share one browser. Each fails on any console message and on any request. */
abstract class InBrowser {
    static Browser browser;

    @TempDir
    Path dir;

    @BeforeAll
    static void startBrowser(@TempDir Path profile) throws IOException {
        browser = null;
        browser = new Browser(profile);
    }

    @AfterEach
    void expectQuiet() {
        browser.assertQuiet();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    void open(Story story) throws IOException {
        browser.open(story.write(dir).report());
    }

    /** The seconds of the axis's ticks. */
    static double[] ticks() {
        return browser.texts("#lanes .tick").stream()
                .mapToDouble(tick -> Double.parseDouble(tick.replace(" s", "")))
                .toArray();
    }

    static double secondsShown() {
        double[] ticks = ticks();
        return ticks[ticks.length - 1] - ticks[0];
    }
}
