package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import java.util.ArrayList;
import java.util.List;

/** A check's evidence and counterexample as lines of plain text. */
final class Explanation {
    private Explanation() {}

    static List<String> lines(CheckResult check) {
        List<String> lines = new ArrayList<>();
        for (Evidence evidence : check.evidence()) {
            String until = evidence.to() > evidence.from() ? " to " + Phrases.seconds(evidence.to()) : "";
            lines.add(Phrases.seconds(evidence.from()) + until + ": " + evidence.text());
        }
        Counterexample example = check.counterexample();
        if (example != null) {
            for (Counterexample.Entry entry : example.context()) {
                lines.add(line(entry));
            }
            lines.add(line(example.stuck()));
            lines.add("Possible states: " + String.join(", ", example.states()));
        }
        return lines;
    }

    private static String line(Counterexample.Entry entry) {
        return entry.note().isEmpty() ? entry.text() : entry.text() + ": " + entry.note();
    }
}
