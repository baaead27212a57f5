package dev.hustings.checkers;

import dev.hustings.checkers.election.Monitor;
import dev.hustings.checkers.linear.OperationChecks;
import dev.hustings.history.Event;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Every check of a run, and what they come to together. */
public final class Checks {
    /** The checks' names, in the order of their results. */
    public static final List<String> NAMES = List.of(
            "election-safety",
            "election-liveness",
            "single-vote",
            "exclusive-leader",
            "linearizability",
            "set",
            "progress",
            "rejoin",
            "leader-stability",
            "no-crash",
            "expectations",
            "coverage");

    private Checks() {}

    /** Judges a history. One without a header holds only operations, so only they are judged. */
    public static List<CheckResult> all(History history) {
        return all(history, OperationChecks::of);
    }

    /** Judges a history, with another judge of its operations. */
    public static List<CheckResult> all(History history, Function<History, List<CheckResult>> ofOperations) {
        Header header = history.header();
        if (header == null) {
            return ofOperations.apply(history);
        }
        Monitor monitor = new Monitor(header);
        history.events().forEach(monitor::accept);
        Map<String, Boolean> switches = header.checks().switches();
        List<CheckResult> results = new ArrayList<>(monitor.results());
        results.addAll(operations(history, ofOperations));
        return results.stream()
                .map(result -> switched(result, switches))
                .sorted(Comparator.comparingInt(result -> NAMES.indexOf(result.name())))
                .toList();
    }

    /** Judges the operations alone, unless the run's scenario turned that off. */
    public static List<CheckResult> operations(History history, Function<History, List<CheckResult>> judge) {
        Header header = history.header();
        String name = header != null && "set".equals(header.model()) ? "set" : "linearizability";
        return header == null || header.checks().switches().getOrDefault(name, true)
                ? judge.apply(new History(header, beforeBreakdown(history.events())))
                : List.of(new CheckResult(name, Verdict.SKIPPED, ""));
    }

    private static List<Event> beforeBreakdown(List<Event> events) {
        long sound = events.stream()
                .takeWhile(event -> !(event instanceof Event.Mark mark && mark.turn() == Event.Mark.Turn.BROKE))
                .count();
        return events.subList(0, (int) sound);
    }

    private static CheckResult switched(CheckResult result, Map<String, Boolean> switches) {
        Boolean on = switches.get(result.name());
        if (on == null || result.verdict() != Verdict.SKIPPED) {
            return result;
        }
        return on
                ? new CheckResult(result.name(), Verdict.UNKNOWN, "Forced on, but cannot judge. " + result.summary())
                : new CheckResult(result.name(), Verdict.SKIPPED, "Turned off by the scenario's `checks`");
    }

    /** The gravest of the verdicts; unknown if no check applied. */
    public static Verdict verdict(List<CheckResult> results) {
        Verdict verdict = results.stream().map(CheckResult::verdict).reduce(Verdict.SKIPPED, Verdict::and);
        return verdict == Verdict.SKIPPED ? Verdict.UNKNOWN : verdict;
    }

    /** The verdict's reason in a sentence: the violation, the cause of the doubt, or what a valid run covered. */
    public static String headline(List<CheckResult> results) {
        Verdict verdict = verdict(results);
        // Where coverage is in doubt, the other checks' doubts usually follow from it.
        return results.stream()
                .filter(result -> result.verdict() == verdict)
                .min(Comparator.comparing(result -> !result.name().equals("coverage")))
                .map(CheckResult::summary)
                .orElse("No check applied");
    }
}
