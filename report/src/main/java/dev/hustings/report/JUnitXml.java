package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** {@code junit.xml}: one case a check. An invalid check is a failure, and an unknown one an error. */
final class JUnitXml {
    private JUnitXml() {}

    static String of(RunResult result, long durationNanos) {
        List<CheckResult> cases = new ArrayList<>(result.checks());
        if (result.failure() != null) {
            cases.add(new CheckResult("harness", Verdict.UNKNOWN, result.headline()));
        }
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite");
        attribute(xml, "name", result.name());
        attribute(xml, "tests", cases.size());
        attribute(xml, "failures", count(cases, Verdict.INVALID));
        attribute(xml, "errors", count(cases, Verdict.UNKNOWN));
        attribute(xml, "skipped", count(cases, Verdict.SKIPPED));
        attribute(xml, "time", BigDecimal.valueOf(durationNanos / 1_000_000, 3));
        xml.append(">\n  <properties>\n    <property name=\"seed\"");
        attribute(xml, "value", result.seed());
        xml.append("/>\n  </properties>\n");
        for (CheckResult check : cases) {
            xml.append("  <testcase");
            attribute(xml, "classname", "hustings." + result.name());
            attribute(xml, "name", check.name());
            xml.append(">\n    ");
            outcome(xml, check, result.command());
            xml.append("\n  </testcase>\n");
        }
        return xml.append("</testsuite>\n").toString();
    }

    private static void outcome(StringBuilder xml, CheckResult check, String command) {
        if (check.verdict() == Verdict.VALID) {
            xml.append("<system-out>").append(Text.forMarkup(check.summary())).append("</system-out>");
        } else if (check.verdict() == Verdict.SKIPPED) {
            attribute(xml.append("<skipped"), "message", check.summary()).append("/>");
        } else {
            String element = check.verdict() == Verdict.INVALID ? "failure" : "error";
            attribute(xml.append('<').append(element), "message", check.summary());
            attribute(xml, "type", check.name()).append('>');
            List<String> lines = new ArrayList<>(List.of(check.summary()));
            lines.addAll(Explanation.lines(check));
            if (!command.isEmpty()) {
                lines.add("To repeat it: " + command);
            }
            xml.append(Text.forMarkup(String.join("\n", lines))).append("</" + element + ">");
        }
    }

    private static StringBuilder attribute(StringBuilder xml, String name, Object value) {
        return xml.append(" " + name + "=\"" + Text.forMarkup(value.toString()) + "\"");
    }

    private static int count(List<CheckResult> checks, Verdict verdict) {
        int count = 0;
        for (CheckResult check : checks) {
            count += check.verdict() == verdict ? 1 : 0;
        }
        return count;
    }
}
