package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.text.Words;
import dev.hustings.history.Names;
import dev.hustings.report.Reports;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.report.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** What the commands that run clusters print. Whatever came from a node or a scenario stays text. */
record Output(PrintWriter out) {
    private static final int MAX_EVIDENCE = 6;

    static Output of(CommandSpec spec) {
        return new Output(spec.commandLine().getOut());
    }

    /** A command for the user to paste. */
    static String command(Object... args) {
        return Words.hustings(Stream.of(args)
                .map(arg -> arg instanceof Path path ? shown(path) : arg.toString())
                .toList());
    }

    /** A path from the working directory, if it is below it. */
    static String shown(Path path) {
        Path here = Path.of("").toAbsolutePath();
        return (path.startsWith(here) && !path.equals(here) ? here.relativize(path) : path).toString();
    }

    void line(String text) {
        out.println(Text.forTerminal(text));
    }

    void verdict(Verdict verdict, String sentence) {
        line(Names.of(verdict).toUpperCase(Locale.ROOT) + ": " + sentence);
    }

    /** Each check, then the verdict, its evidence in a sentence, the report and the command that repeats the run. */
    void result(RunResult result, RunFolder folder) {
        line("");
        for (CheckResult check : result.checks()) {
            line(String.format(
                    Locale.ROOT,
                    "  %-8s %-18s %s",
                    Names.of(check.verdict()),
                    check.name(),
                    check.summary().replace("\n", "\n" + " ".repeat(30))));
            if (check.verdict() == Verdict.INVALID || check.verdict() == Verdict.UNKNOWN) {
                check.evidence().stream()
                        .limit(MAX_EVIDENCE)
                        .forEach(evidence -> line(evidence.text().indent(32).stripTrailing()));
            }
        }
        line("");
        verdict(result.verdict(), result.headline());
        line("Report: " + shown(folder.report()));
        line("Repeat: " + result.command());
        summarize(Reports.markdown(result));
    }

    /** Adds to the step's summary on GitHub Actions. */
    void summarize(String markdown) {
        String file = System.getenv("GITHUB_STEP_SUMMARY");
        try {
            if (file != null && !file.isEmpty()) {
                Files.writeString(Path.of(file), markdown + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            line("The step summary cannot be written: " + e);
        }
    }
}
