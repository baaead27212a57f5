package dev.hustings.checkers.linear;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import java.time.Duration;
import java.util.List;

/** The checks of a run's operations. Invalid is final even for a run that is still going. */
public final class OperationChecks {
    private OperationChecks() {}

    /** Judges the operations against the header's model. */
    public static List<CheckResult> of(History history) {
        Header header = history.header();
        if (header == null || header.model() == null) {
            return List.of(skipped(Rules.LINEARIZABILITY));
        }
        Checker checker;
        try {
            checker = Checker.of(header.model());
        } catch (IllegalArgumentException e) {
            return List.of(unchecked(Rules.LINEARIZABILITY, e));
        }
        return List.of(check(history, checker));
    }

    /** Judges the operations against a model of your own. */
    public static CheckResult of(History history, Model<?, ?> model) {
        return check(history, Checker.of(model));
    }

    private static CheckResult check(History history, Checker checker) {
        if (!history.hasOperations()) {
            return skipped(checker.name());
        }
        Header header = history.header();
        Duration timeout = header == null ? null : header.checks().timeout();
        try {
            return (timeout == null ? checker : checker.timeout(timeout)).check(history);
        } catch (InconsistentHistoryException e) {
            return unchecked(checker.name(), e);
        }
    }

    private static CheckResult skipped(String name) {
        return new CheckResult(name, Verdict.SKIPPED, "No operations: a client and a workload turn this on");
    }

    private static CheckResult unchecked(String name, RuntimeException cause) {
        return new CheckResult(name, Verdict.UNKNOWN, "The operations cannot be checked: " + cause.getMessage());
    }
}
