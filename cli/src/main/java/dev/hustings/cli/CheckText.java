package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Names;
import dev.hustings.history.Values;
import dev.hustings.history.format.HistoryFile;
import dev.hustings.report.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code check} prints for people: a line for the verdict, and the reasons indented below it. */
final class CheckText {
    private CheckText() {}

    static void print(CheckedFile checked, PrintWriter out) {
        out.println(oneLine(checked.name()) + "\t" + Names.of(checked.verdict()));
        for (String line : details(checked)) {
            out.print("  " + oneLine(line) + System.lineSeparator());
        }
    }

    /** Nothing in a history or a file's name may pass for a verdict's line. */
    static String oneLine(String text) {
        return Text.forTerminal(text).replace("\n", "\\x0a").replace("\t", "\\x09");
    }

    private static List<String> details(CheckedFile checked) {
        List<String> lines = new ArrayList<>();
        HistoryFile file = checked.file();
        for (CheckResult result : checked.results()) {
            if (result.verdict() == Verdict.INVALID || result.verdict() == Verdict.UNKNOWN) {
                String which =
                        checked.results().size() == 1 ? "" : result.name() + " is " + Names.of(result.verdict()) + ": ";
                lines.add(which + result.summary());
                if (file != null && result.counterexample() != null) {
                    explain(result.counterexample(), file, lines);
                    continue;
                }
                for (Evidence evidence : result.evidence()) {
                    lines.add(String.format(Locale.ROOT, "  %.3f s: %s", evidence.from() / 1e9, evidence.text()));
                }
            }
        }
        lines.addAll(checked.notes());
        if (file != null && !checked.order().isEmpty()) {
            lines.add("A legal order, by invocation:");
            for (int event : checked.order()) {
                var op = (Event.Op) file.history().events().get(event);
                String argument = op.value() == null ? "" : " " + Values.brief(op.value());
                lines.add("  line " + file.line(event) + ": process " + op.process() + " " + op.f() + argument);
            }
        }
        return lines;
    }

    private static void explain(Counterexample why, HistoryFile file, List<String> lines) {
        boolean shown = false;
        for (Counterexample.Entry entry : why.context()) {
            if (!shown && entry.invocation() > why.stuck().invocation()) {
                lines.add("> " + line(why.stuck(), file));
                shown = true;
            }
            lines.add("  " + line(entry, file));
        }
        if (!shown) {
            lines.add("> " + line(why.stuck(), file));
        }
        if (!why.states().isEmpty()) {
            lines.add("Possible there: " + String.join(", ", why.states()));
        }
    }

    private static String line(Counterexample.Entry entry, HistoryFile file) {
        String end = entry.completion() < 0 ? " on" : "-" + file.line(entry.completion());
        var op = (Event.Op) file.history().events().get(entry.invocation());
        return "lines " + file.line(entry.invocation()) + end + ": process " + op.process() + " " + entry.text() + " ("
                + entry.note() + ")";
    }
}
