package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.RegisterOps.ABSENT;
import static dev.hustings.checkers.linear.RegisterOps.CRASHED;
import static dev.hustings.checkers.linear.RegisterOps.NONE;
import static dev.hustings.checkers.linear.RegisterOps.REQUIRED;

import dev.hustings.checkers.Phrases;
import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Says why an operation on a register cannot be placed, in the simplest terms that are true. */
final class RegisterExplainer {
    private static final int MAX_NAMED = 3;

    private final Calls calls;
    private final RegisterOps ops;
    private final Interner values;
    private final boolean mutex;
    private final int stuck;
    private final int needed;
    private final Explanation explanation;

    /** The operations below this number were invoked before the stuck one completed. */
    private final int horizon;

    RegisterExplainer(Calls calls, RegisterOps ops, Interner values, RegisterOutcome outcome) {
        this.calls = calls;
        this.ops = ops;
        this.values = values;
        stuck = outcome.stuck();
        mutex = calls.f(stuck).equals("acquire") || calls.f(stuck).equals("release");
        needed = ops.needs[stuck];
        int end = stuck;
        while (end < ops.size() && calls.invocation(end) < calls.deadline(stuck)) {
            end++;
        }
        horizon = end;
        Set<String> states = new LinkedHashSet<>();
        for (int state : outcome.states().toArray()) {
            states.add(text(state));
        }
        explanation = new Explanation(calls, stuck, new ArrayList<>(states));
    }

    private String text(int value) {
        return mutex ? String.valueOf(values.value(value)) : Values.brief(values.value(value));
    }

    Explanation explain(Budget budget) {
        int source = lastSource(needed, horizon);
        if (source == NONE && needed != RegisterOps.INITIAL) {
            return neverWritten();
        }
        int missed = missedWrite(source == NONE ? -1 : calls.deadline(source));
        if (missed != NONE) {
            return overwritten(source, missed);
        }
        int only = mutex ? NONE : onlySource();
        // The value's only write had taken effect once it completed or was seen, whichever came first.
        int seen = only == NONE ? NONE : firstSight(only);
        missed = only == NONE ? NONE : missedWrite(ops.deadlines[seen]);
        if (missed != NONE) {
            return seenAgain(only, seen, missed);
        }
        var conflict = new Conflict(calls, ops, stuck, horizon);
        return conflict.search(budget) ? conflict(conflict.found().toArray()) : longConflict();
    }

    /** Of the operations below {@code end} that may give the value, the one with the last deadline. */
    private int lastSource(int value, int end) {
        int last = NONE;
        for (int op = 0; op < end; op++) {
            if (isSource(op, value) && (last == NONE || ops.deadlines[op] >= ops.deadlines[last])) {
                last = op;
            }
        }
        return last;
    }

    private boolean isSource(int op, int value) {
        return ops.gives[op] == value && ops.modes[op] != ABSENT;
    }

    /** The first write that began after the event and completed before the stuck operation began. */
    private int missedWrite(int event) {
        for (int op = 0; op < stuck; op++) {
            if (calls.invocation(op) > event && precedes(op, stuck) && ops.gives[op] != NONE) {
                return op;
            }
        }
        return NONE;
    }

    private boolean precedes(int first, int second) {
        return ops.modes[first] == REQUIRED && calls.deadline(first) < calls.invocation(second);
    }

    private Explanation neverWritten() {
        for (int op = horizon - 1; op >= 0; op--) {
            if (ops.gives[op] == needed) {
                explanation.with(op, "failed, so it must not take effect");
                break;
            }
        }
        for (int op = horizon; op < ops.size(); op++) {
            if (isSource(op, needed)) {
                explanation.with(op, "began too late");
                break;
            }
        }
        return mutex
                ? explanation.says("found the lock " + text(needed) + ", which nothing had made it", "cannot be placed")
                : explanation.says("saw " + text(needed) + ", which nothing had written", "saw an unwritten value");
    }

    private Explanation overwritten(int source, int missed) {
        if (source != NONE) {
            explanation.with(
                    source, mutex ? "the last to leave it " + text(needed) : "the last write of " + text(needed));
        }
        if (ops.gives[stuck] == NONE) {
            return explanation.stale(missed);
        }
        return explanation
                .with(missed, mutex ? "left it " + text(ops.gives[missed]) : "the write that was missed")
                .says(
                        "succeeded although the " + calls.textWithProcess(missed) + " had completed before it began",
                        "needs " + text(needed));
    }

    private int firstSight(int source) {
        int seen = source;
        for (int op = 0; op < horizon; op++) {
            if (ops.modes[op] == REQUIRED && ops.needs[op] == needed && ops.deadlines[op] < ops.deadlines[seen]) {
                seen = op;
            }
        }
        return seen;
    }

    private Explanation seenAgain(int only, int seen, int missed) {
        return explanation
                .with(only, "the only write of " + text(needed))
                .with(seen, "saw that it had taken effect")
                .with(missed, "the write that was missed")
                .says(
                        (ops.gives[stuck] == NONE ? "is a stale read" : "is stale") + ": it missed the "
                                + calls.textWithProcess(missed) + ", unless the " + calls.textWithProcess(only)
                                + " took effect twice",
                        "saw " + text(needed) + " after it was overwritten");
    }

    /** Shows the operations that cannot all be placed, and what could have supplied the values that they need. */
    private Explanation conflict(int[] members) {
        Arrays.sort(members);
        List<String> names = new ArrayList<>();
        for (int op : members) {
            explanation.with(op, "part of the conflict");
            names.add("the " + calls.textWithProcess(op));
        }
        showSources(stuck);
        for (int op : members) {
            showSources(op);
        }
        if (members.length == 0) {
            return explanation.fitsNoOrder();
        }
        String others = members.length > MAX_NAMED ? members.length + " other operations" : String.join(" and ", names);
        return explanation.says("fits no order together with " + others, "cannot be placed");
    }

    /** Too many operations are involved to show them all, so this shows the nearest, and counts if that proves it. */
    private Explanation longConflict() {
        int takers = 0;
        int sources = needed == RegisterOps.INITIAL ? 1 : 0;
        int lastChange = NONE;
        for (int op = 0; op < horizon; op++) {
            boolean changed = ops.modes[op] == REQUIRED && ops.gives[op] != NONE;
            takers += changed && ops.needs[op] == needed && ops.deadlines[op] <= ops.deadlines[stuck] ? 1 : 0;
            sources += isSource(op, needed) ? 1 : 0;
            lastChange = changed && precedes(op, stuck) ? op : lastChange;
        }
        if (lastChange != NONE) {
            explanation.with(lastChange, "the last change before it");
        }
        showSources(stuck);
        String count = ": by then " + takers + " operations had changed it from " + text(needed)
                + ", which it can have become only " + Phrases.count(sources, "time");
        String why = takers > sources ? count : "";
        return explanation.says("fits no order" + why + "; only the nearest operations are shown", "cannot be placed");
    }

    private int onlySource() {
        int only = NONE;
        for (int op = 0; op < horizon; op++) {
            if (isSource(op, needed)) {
                if (only != NONE) {
                    return NONE;
                }
                only = op;
            }
        }
        return needed == RegisterOps.INITIAL ? NONE : only;
    }

    /** Those that overlap the operation or crashed before it, and the last that completed before it. */
    private void showSources(int needy) {
        int value = ops.needs[needy];
        int last = NONE;
        for (int op = horizon - 1; op >= 0 && value != NONE; op--) {
            if (!isSource(op, value) || calls.invocation(op) > calls.deadline(needy)) {
                continue;
            }
            if (!precedes(op, needy)) {
                explanation.with(op, (ops.modes[op] == CRASHED ? "crashed; can supply " : "can supply ") + text(value));
            } else if (last == NONE || ops.deadlines[op] > ops.deadlines[last]) {
                last = op;
            }
        }
        if (last != NONE) {
            explanation.with(last, "the last earlier source of " + text(value));
        }
    }
}
