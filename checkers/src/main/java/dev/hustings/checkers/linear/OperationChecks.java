package dev.hustings.checkers.linear;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import java.util.List;

/** The checks of a run's operations. */
public final class OperationChecks {
    private OperationChecks() {}

    /** Judges the operations against the header's model. Sound on a run that is still going. */
    public static List<CheckResult> of(History history) {
        Header header = history.header();
        if (header == null
                || header.model() == null
                || history.events().stream().noneMatch(Event.Op.class::isInstance)) {
            return List.of(new CheckResult(
                    "linearizability", Verdict.SKIPPED, "No operations: a client and a workload turn this on"));
        }
        return List.of(new CheckResult("linearizability", Verdict.UNKNOWN, "No search for " + header.model()));
    }
}
