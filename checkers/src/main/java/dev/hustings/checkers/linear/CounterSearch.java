package dev.hustings.checkers.linear;

import dev.hustings.history.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds each read of a counter between two bounds. It must include the adds acknowledged before it began, and may
 * include any other that was invoked before it completed and did not fail.
 */
final class CounterSearch implements Search {
    private final Calls calls;
    private final long initial;
    private final long[] amounts;
    private @Nullable Explanation explanation;

    CounterSearch(Calls calls, long initial) {
        this.calls = calls;
        this.initial = initial;
        amounts = new long[calls.size()];
        double size = Math.abs((double) initial);
        for (int op = 0; op < calls.size(); op++) {
            if (calls.f(op).equals("add")) {
                if (!(calls.argument(op) instanceof Long amount)) {
                    throw calls.refuse(op, "a counter adds an integer, not " + Values.brief(calls.argument(op)));
                }
                amounts[op] = calls.failed(op) ? 0 : amount;
                size += Math.abs((double) amounts[op]);
                if (size > 0x1p62) {
                    throw calls.refuse(op, "the adds come to more than 2^62");
                }
            } else if (!calls.f(op).equals("read")) {
                throw calls.refuse(op, BuiltIn.COUNTER.lacks(calls.f(op)));
            } else if (calls.ok(op) && !(calls.result(op) instanceof Long)) {
                throw calls.refuseResult(op, "a counter reads an integer, not " + Values.brief(calls.result(op)));
            }
        }
    }

    @Override
    public Calls calls() {
        return calls;
    }

    @Override
    public boolean run(Budget budget, boolean keepOrder) {
        // The sums of the adds above and below zero: invoked so far, and acknowledged when each operation began.
        long invokedUp = 0;
        long invokedDown = 0;
        long ackedUp = 0;
        long ackedDown = 0;
        long[] upBefore = new long[calls.size()];
        long[] downBefore = new long[calls.size()];
        for (int at = 0; at < calls.timeline().size(); at++) {
            int moment = calls.timeline().get(at);
            int op = moment < 0 ? ~moment : moment;
            if (moment >= 0) {
                invokedUp += Math.max(amounts[op], 0);
                invokedDown += Math.min(amounts[op], 0);
                upBefore[op] = ackedUp;
                downBefore[op] = ackedDown;
            } else if (calls.f(op).equals("read") && calls.result(op) instanceof Long value) {
                long least = initial + upBefore[op] + invokedDown;
                long most = initial + downBefore[op] + invokedUp;
                if (value < least || value > most) {
                    explanation = outOfBounds(op, least, most);
                    return false;
                }
            } else {
                ackedUp += Math.max(amounts[op], 0);
                ackedDown += Math.min(amounts[op], 0);
            }
        }
        return true;
    }

    private Explanation outOfBounds(int read, long least, long most) {
        String range = least == most ? String.valueOf(least) : least + " to " + most;
        var found = new Explanation(calls, read, List.of(range));
        for (int op = read - 1; op >= 0; op--) {
            if (amounts[op] != 0 && calls.deadline(op) < calls.invocation(read)) {
                found.with(op, "the last add that it must include");
                break;
            }
        }
        return found.says("is out of bounds: the adds allow " + range, "out of bounds");
    }

    @Override
    public Explanation explain(Budget budget) {
        return Objects.requireNonNull(explanation);
    }
}
