package dev.hustings.junit;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Names;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.report.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.MediaType;

/**
 * Turns results into a test's outcome.
 *
 * @param expected the check that must fail; empty if none may
 */
record Judge(Settings settings, String expected) {
    private static final int MAX_EVIDENCE = 6;

    /** Hands a page to JUnit, under a name that tells it from the test's other pages. */
    void publish(Path page) {
        if (Files.exists(page)) {
            settings.context().publishReportEntry("hustings.report", page.toString());
            settings.context()
                    .publishFile(
                            page.resolveSibling("").getFileName() + "-" + page.getFileName(),
                            MediaType.create("text", "html"),
                            copy -> Files.copy(page, copy, StandardCopyOption.REPLACE_EXISTING));
        }
    }

    /** Why the run fails the test, if it does. */
    Optional<String> objection(RunResult result, RunFolder folder, long seed) {
        if (expected.isEmpty()) {
            return result.verdict() == Verdict.VALID ? Optional.empty() : Optional.of(describe(result, folder, seed));
        }
        List<String> names = result.checks().stream().map(CheckResult::name).toList();
        if (!names.contains(expected)) {
            return Optional.of("No check is named '" + expected + "'. The checks are " + String.join(", ", names));
        }
        boolean met = result.verdict() == Verdict.INVALID
                && result.checks().get(names.indexOf(expected)).verdict() == Verdict.INVALID;
        return met ? Optional.empty() : Optional.of(unmet() + describe(result, folder, seed));
    }

    /** What a failure's message begins with when a check was expected to fail. */
    String unmet() {
        return expected.isEmpty() ? "" : "Expected " + expected + " to fail, but it did not.\n";
    }

    /** The seed is the test's: a hunt's runs count up from it. */
    String describe(RunResult result, RunFolder folder, long seed) {
        List<String> lines = new ArrayList<>(List.of(verdict(result.verdict(), result.headline())));
        for (CheckResult check : result.checks()) {
            // Beside a violation, the doubts of a run that it cut short are noise.
            if (check.verdict() == result.verdict() && check.verdict() != Verdict.VALID) {
                lines.add("  " + check.name() + " is " + Names.of(check.verdict())
                        + (check.summary().equals(result.headline()) ? "" : ": " + check.summary()));
                check.evidence().stream()
                        .limit(MAX_EVIDENCE)
                        .forEach(evidence -> lines.add(evidence.text().indent(4).stripTrailing()));
            }
        }
        lines.add(whereabouts(folder.report(), seed));
        lines.add("Replay: " + result.command());
        return Text.forTerminal(String.join("\n", lines));
    }

    static String verdict(Verdict verdict, String sentence) {
        return Names.of(verdict).toUpperCase(Locale.ROOT) + ": " + sentence;
    }

    String whereabouts(Path report, long seed) {
        return "Seed:   " + seed + "\nReport: " + report + "\nRepeat: " + settings.repeat(seed);
    }
}
