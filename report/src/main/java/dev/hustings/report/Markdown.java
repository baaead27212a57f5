package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Names;

/** A run's summary in GitHub's Markdown. */
final class Markdown {
    private Markdown() {}

    static String of(RunResult result) {
        StringBuilder out = new StringBuilder();
        out.append("### " + Text.forMarkdown(result.name()) + ": " + Names.of(result.verdict()) + "\n\n");
        out.append(Text.forMarkdown(result.headline()).strip());
        out.append("\n\n| Check | Verdict | Summary |\n|---|---|---|\n");
        for (CheckResult check : result.checks()) {
            String bold = check.verdict().compareTo(Verdict.VALID) > 0 ? "**" : "";
            out.append("| " + Text.forMarkdown(check.name()) + " | " + bold + Names.of(check.verdict()) + bold + " | "
                    + Text.forMarkdown(check.summary()) + " |\n");
        }
        out.append('\n');
        for (CheckResult check : result.checks()) {
            if (check.verdict() == Verdict.INVALID) {
                for (String line : Explanation.lines(check)) {
                    out.append("- " + Text.forMarkdown(check.name() + ", " + line) + "\n");
                }
            }
        }
        out.append("\nSeed " + result.seed() + ".");
        if (!result.command().isEmpty()) {
            // An indented block, unlike a fenced one, cannot be closed by what it holds.
            out.append(" To repeat it:\n\n" + Text.forTerminal(result.command()).indent(4));
        }
        return out.append('\n').toString();
    }
}
