package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.history.Event;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes what people and CI servers read about a run. */
public final class Reports {
    private Reports() {}

    /** Writes {@code result.json}, {@code junit.xml} and {@code report.html}, in that order. */
    public static void write(RunFolder folder, History history, RunResult result) throws IOException {
        result.write(folder.result());
        List<Event> events = history.events();
        long duration = events.isEmpty() ? 0 : events.get(events.size() - 1).time();
        Output.write(folder.junit(), JUnitXml.of(result, duration));
        RunPage.write(history, result, folder, folder.report());
    }

    /** Writes the page for a history that has no folder, such as one that Jepsen recorded. */
    public static void writePage(History history, List<CheckResult> checks, String title, Path file)
            throws IOException {
        Assets.checkReplaceable(file, RunPage.SCRIPTS);
        RunPage.write(history, new RunResult(title, 0, checks, "", null), null, file);
    }

    /**
     * Writes one page over every run in or below the folders, which may be runs, hunts, shards or stores.
     *
     * @throws IOException also if one of the folders holds no run
     */
    public static Totals index(List<Path> dirs, Path outFile) throws IOException {
        Survey survey = new Survey(dirs);
        IndexPage.write(survey, outFile);
        return survey.totals();
    }

    /** A hunt's summary for GitHub's step summary. */
    public static String markdown(HuntResult result) {
        return "### " + Text.forMarkdown(result.name()) + ": " + Names.of(result.verdict()) + "\n\n"
                + Text.forMarkdown(result.summary()) + "\n";
    }

    /** A run's summary for GitHub's step summary. */
    public static String markdown(RunResult result) {
        return Markdown.of(result);
    }
}
