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
    private final @Nullable Object key;
    private final Ints timeline;
    private int size;

    // By operation. Values are copied here because one key's events lie far apart in memory.
    private int[] invocations;
    private int[] completions;
    private int[] deadlines;
    private String[] functions;
    private @Nullable Object[] arguments;
    private @Nullable Object[] results;

    Calls(List<Event> events, @Nullable Object key, int capacity) {
        this.events = events;
        this.key = key;
        timeline = new Ints(2 * capacity);
        invocations = new int[capacity];
        completions = new int[capacity];
        deadlines = new int[capacity];
        functions = new String[capacity];
        arguments = new Object[capacity];
        results = new Object[capacity];
    }

    int invoke(int event, String f, @Nullable Object argument) {
        if (size == invocations.length) {
            grow();
        }
        invocations[size] = event;
        completions[size] = -1;
        deadlines[size] = NEVER;
        functions[size] = f;
        arguments[size] = argument;
        timeline.add(size);
        return size++;
    }

    private void grow() {
        int capacity = 2 * size + 1;
        invocations = Arrays.copyOf(invocations, capacity);
        completions = Arrays.copyOf(completions, capacity);
        deadlines = Arrays.copyOf(deadlines, capacity);
        functions = Arrays.copyOf(functions, capacity);
        arguments = Arrays.copyOf(arguments, capacity);
        results = Arrays.copyOf(results, capacity);
    }

    void complete(int op, int event, Op.Type type, @Nullable Object result) {
        completions[op] = event;
        if (type == Op.Type.OK) {
            deadlines[op] = event;
            results[op] = result;
            timeline.add(~op);
        } else if (type == Op.Type.FAIL) {
            deadlines[op] = FAILED;
        }
    }

    /** Some of these operations, given in ascending order, as those of a key within this one. */
    Calls select(@Nullable Object name, int[] ops) {
        long[] moments = new long[2 * ops.length];
        int count = 0;
        for (int i = 0; i < ops.length; i++) {
            moments[count++] = (long) invocation(ops[i]) << 32 | i;
            if (completions[ops[i]] >= 0) {
                moments[count++] = (long) completions[ops[i]] << 32 | i;
            }
        }
        Arrays.sort(moments, 0, count);
        var some = new Calls(events, key == null ? name : Arrays.asList(key, name), ops.length);
        for (int i = 0; i < count; i++) {
            int index = (int) (moments[i] >> 32);
            int place = (int) moments[i];
            if (event(index).type() == Op.Type.INVOKE) {
                some.invoke(index, f(ops[place]), argument(ops[place]));
            } else {
                some.complete(place, index, event(index).type(), result(ops[place]));
            }
        }
        return some;
    }

    int size() {
        return size;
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
        return invocations[op];
    }

    /** The event by which an operation that did not fail took effect, or {@link #NEVER}. */
    int deadline(int op) {
        return deadlines[op];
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
        return functions[op];
    }

    @Nullable
    Object argument(int op) {
        return arguments[op];
    }

    /** Null unless the operation succeeded. */
    @Nullable
    Object result(int op) {
        return results[op];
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
        Op last = completions[op] < 0 ? first : event(completions[op]);
        String node = last.node() == null ? first.node() : last.node();
        return new Evidence(
                first.time(), last.time(), node == null ? List.of() : List.of(node), textWithProcess(op) + ": " + note);
    }

    Counterexample.Entry entry(int op, String note) {
        return new Counterexample.Entry(invocation(op), completions[op], text(op), note);
    }

    InconsistentHistoryException refuse(int op, String reason) {
        return new InconsistentHistoryException(invocation(op), reason);
    }

    InconsistentHistoryException refuseResult(int op, String reason) {
        return new InconsistentHistoryException(completions[op], reason);
    }
}
