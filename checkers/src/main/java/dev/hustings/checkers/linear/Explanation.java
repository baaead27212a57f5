package dev.hustings.checkers.linear;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gathers why one key's operations are invalid. */
final class Explanation {
    /** How many states, and how many other operations, a person is shown. */
    static final int MAX_SHOWN = 16;

    private final Calls calls;
    private final int stuck;
    private final List<String> states;
    private final Map<Integer, String> context = new TreeMap<>();
    private String summary = "";
    private String note = "";

    Explanation(Calls calls, int stuck, List<String> states) {
        this.calls = calls;
        this.stuck = stuck;
        this.states = new ArrayList<>(states.subList(0, Math.min(states.size(), MAX_SHOWN)));
        if (states.size() > MAX_SHOWN) {
            this.states.add("and " + (states.size() - MAX_SHOWN) + " more");
        }
    }

    /** Adds an operation that matters, unless it is there already or enough are. */
    Explanation with(int op, String why) {
        if (op != stuck && context.size() < MAX_SHOWN) {
            context.putIfAbsent(op, why);
        }
        return this;
    }

    /** The summary is the stuck operation followed by {@code what}; {@code note} stands beside the operation. */
    Explanation says(String what, String note) {
        return headline("The " + calls.textWithProcess(stuck) + " " + what, note);
    }

    Explanation headline(String summary, String note) {
        this.summary = summary;
        this.note = note;
        return this;
    }

    Explanation stale(int missed) {
        return with(missed, "the write that was missed")
                .says(
                        "is a stale read: it missed the " + calls.textWithProcess(missed)
                                + ", which completed before it began",
                        "a stale read");
    }

    Explanation fitsNoOrder() {
        return says("fits no order of the operations around it", "cannot be placed");
    }

    /** Such as "1 element" or "2 elements". */
    CheckResult result(String check, boolean nameKey) {
        List<Counterexample.Entry> entries = new ArrayList<>();
        List<Evidence> evidence = new ArrayList<>(List.of(calls.evidence(stuck, note)));
        for (Map.Entry<Integer, String> entry : context.entrySet()) {
            entries.add(calls.entry(entry.getKey(), entry.getValue()));
            evidence.add(calls.evidence(entry.getKey(), entry.getValue()));
        }
        String key = calls.key() == null ? null : Values.brief(calls.key());
        return new CheckResult(
                check,
                Verdict.INVALID,
                nameKey ? summary + " (key " + Values.brief(calls.key()) + ")" : summary,
                List.copyOf(evidence),
                new Counterexample(key, calls.entry(stuck, note), List.copyOf(states), List.copyOf(entries)));
    }
}
