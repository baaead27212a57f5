package dev.hustings.checkers.linear;

import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations on one key, each an invocation with its completion, numbered in the order of invocation. */
final class Calls {
    /** The deadline of an operation that may take effect at any later time. */
    static final int NEVER = Integer.MAX_VALUE;

    private static final int FAILED = -1;

    private final List<Event> events;
    private final boolean tuples;
    private final @Nullable Object key;
    private final Ints invocations;
    private final Ints completions;
    private final Ints deadlines;
    private final Ints timeline;

    Calls(List<Event> events, boolean tuples, @Nullable Object key, int capacity) {
        this.events = events;
        this.tuples = tuples;
        this.key = key;
        invocations = new Ints(capacity);
        completions = new Ints(capacity);
        deadlines = new Ints(capacity);
        timeline = new Ints(2 * capacity);
    }

    int invoke(int event) {
        int op = size();
        invocations.add(event);
        completions.add(-1);
        deadlines.add(NEVER);
        timeline.add(op);
        return op;
    }

    void complete(int op, int event, Op.Type type) {
        completions.set(op, event);
        if (type == Op.Type.OK) {
            deadlines.set(op, event);
            timeline.add(~op);
        } else if (type == Op.Type.FAIL) {
            deadlines.set(op, FAILED);
        }
    }

    /** Some of these operations, given in ascending order, as those of a key within this one. */
    Calls select(@Nullable Object name, int[] ops) {
        long[] moments = new long[2 * ops.length];
        int count = 0;
        for (int i = 0; i < ops.length; i++) {
            moments[count++] = (long) invocation(ops[i]) << 32 | i;
            if (completions.get(ops[i]) >= 0) {
                moments[count++] = (long) completions.get(ops[i]) << 32 | i;
            }
        }
        Arrays.sort(moments, 0, count);
        var some = new Calls(events, tuples, key == null ? name : Arrays.asList(key, name), ops.length);
        for (int i = 0; i < count; i++) {
            int index = (int) (moments[i] >> 32);
            if (event(index).type() == Op.Type.INVOKE) {
                some.invoke(index);
            } else {
                some.complete((int) moments[i], index, event(index).type());
            }
        }
        return some;
    }

    int size() {
        return invocations.size();
    }

    @Nullable
    Object key() {
        return key;
    }

    /** In the order in which they happened: {@code op} for each invocation and {@code ~op} for each success. */
    Ints timeline() {
        return timeline;
    }

    /** An index into the history's events. */
    int invocation(int op) {
        return invocations.get(op);
    }

    /** The event by which an operation that did not fail took effect, or {@link #NEVER}. */
    int deadline(int op) {
        return deadlines.get(op);
    }

    boolean failed(int op) {
        return deadline(op) == FAILED;
    }

    boolean crashed(int op) {
        return deadline(op) == NEVER;
    }

    boolean ok(int op) {
        return !failed(op) && !crashed(op);
    }

    String f(int op) {
        return event(invocation(op)).f();
    }

    @Nullable
    Object argument(int op) {
        return value(invocation(op));
    }

    /** Null unless the operation succeeded. */
    @Nullable
    Object result(int op) {
        return ok(op) ? value(deadline(op)) : null;
    }

    private @Nullable Object value(int event) {
        Object value = event(event).value();
        return tuples && value instanceof List<?> tuple ? tuple.get(1) : value;
    }

    private Op event(int index) {
        return (Op) events.get(index);
    }

    /** The operation in words, such as "cas [1 2]". */
    String text(int op) {
        String f = f(op);
        Object argument = argument(op);
        Object result = result(op);
        if (f.equals("read") || f.equals("get") || (f.equals("txn") && ok(op))) {
            return ok(op) ? f + " " + Values.brief(result) : f;
        }
        String call = argument == null && !f.equals("write") ? f : f + " " + Values.brief(argument);
        return result == null || result.equals(argument) ? call : call + " -> " + Values.brief(result);
    }

    /** Such as "read 3 by process 2". */
    String textWithProcess(int op) {
        return text(op) + " by process " + event(invocation(op)).process();
    }

    @Nullable
    String node(int op) {
        return event(invocation(op)).node();
    }

    Evidence evidence(int op, String note) {
        Op first = event(invocation(op));
        Op last = completions.get(op) < 0 ? first : event(completions.get(op));
        String node = last.node() == null ? first.node() : last.node();
        return new Evidence(
                first.time(), last.time(), node == null ? List.of() : List.of(node), textWithProcess(op) + ": " + note);
    }

    Counterexample.Entry entry(int op, String note) {
        return new Counterexample.Entry(invocation(op), completions.get(op), text(op), note);
    }

    InconsistentHistoryException refuse(int op, String reason) {
        return new InconsistentHistoryException(invocation(op), reason);
    }

    InconsistentHistoryException refuseResult(int op, String reason) {
        return new InconsistentHistoryException(completions.get(op), reason);
    }
}
