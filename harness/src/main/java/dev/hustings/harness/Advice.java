package dev.hustings.harness;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.History;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes on what a system's file has to say about a pattern that never matched. */
final class Advice {
    private static final Map<String, Observation.Kind> NEEDS =
            Map.of("election-safety", Observation.Kind.LEADER, "single-vote", Observation.Kind.VOTE);

    private Advice() {}

    /** Adds it to the first check that is unknown for want of observations. */
    static void add(@Nullable String advice, History history, List<CheckResult> checks) {
        for (int i = 0; advice != null && i < checks.size(); i++) {
            CheckResult check = checks.get(i);
            Observation.Kind needed = NEEDS.get(check.name());
            if (needed != null
                    && check.verdict() == Verdict.UNKNOWN
                    && history.events().stream()
                            .noneMatch(event -> event instanceof Observation seen && seen.kind() == needed)) {
                checks.set(i, new CheckResult(check.name(), Verdict.UNKNOWN, check.summary() + ". " + advice));
                return;
            }
        }
    }
}
