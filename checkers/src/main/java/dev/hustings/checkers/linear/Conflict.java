package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.RegisterOps.CRASHED;
import static dev.hustings.checkers.linear.RegisterOps.NONE;
import static dev.hustings.checkers.linear.RegisterOps.OPTIONAL;
import static dev.hustings.checkers.linear.RegisterOps.REQUIRED;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds a few operations on a register that cannot all be placed along with the stuck one, even if every other read is
 * ignored and every other write or compare-and-set is free to write its value or not. Such freedom only adds orders,
 * so those few prove the verdict by themselves.
 */
final class Conflict {
    private static final int FIRST_SUSPECTS = 6;

    private final Calls calls;
    private final RegisterOps ops;
    private final int stuck;
    private final int horizon;

    /** The operations that succeeded, the likeliest to matter first. */
    private final Ints suspects = new Ints();

    private final Ints crashed = new Ints();
    private final Ints found = new Ints();

    Conflict(Calls calls, RegisterOps ops, int stuck, int horizon) {
        this.calls = calls;
        this.ops = ops;
        this.stuck = stuck;
        this.horizon = horizon;
        var first = new BitSet();
        first.set(stuck);
        for (int op = horizon - 1; op >= 0 && suspects.size() < FIRST_SUSPECTS; op--) {
            if (op != stuck && mode(op) == REQUIRED && ops.needs[op] == ops.needs[stuck]) {
                suspects.add(op);
                first.set(op);
            }
        }
        for (int op = horizon - 1; op >= 0; op--) {
            if (mode(op) == REQUIRED && !first.get(op)) {
                suspects.add(op);
            }
        }
        for (int op = 0; op < horizon; op++) {
            if (mode(op) == CRASHED && ops.gives[op] != NONE) {
                crashed.add(op);
            }
        }
    }

    /** As it was when the stuck operation completed: what was still open then is as good as crashed. */
    private byte mode(int op) {
        return ops.modes[op] == REQUIRED && ops.deadlines[op] > ops.deadlines[stuck] ? CRASHED : ops.modes[op];
    }

    /** The operations besides the stuck one. After a whole search, none of them can be spared. */
    Ints found() {
        return found;
    }

    /** False if the budget ran out, or more operations are involved than a person would follow. */
    boolean search(Budget budget) {
        // What has been found, with this many suspects, is known to be invalid.
        int enough = suspects.size();
        try {
            while (enough > 0 && found.size() < Explanation.MAX_SHOWN) {
                enough = fewestSuspects(enough, budget);
                if (enough > 0) {
                    found.add(suspects.get(--enough));
                }
            }
            return enough == 0;
        } catch (Budget.Spent e) {
            return false;
        }
    }

    /** Gallops and then bisects, since the answer is mostly small and small trials are cheap. */
    private int fewestSuspects(int enough, Budget budget) {
        int tooFew = -1;
        for (int stride = 1; enough - tooFew > 1; stride = Math.min(stride * 2, enough)) {
            int count = Math.min(tooFew + stride, (tooFew + enough) >>> 1);
            if (RegisterOutcome.of(loosened(count, budget), budget, false).valid()) {
                tooFew = count;
            } else {
                enough = count;
            }
        }
        return enough;
    }

    private RegisterOps loosened(int suspectCount, Budget budget) {
        budget.spend(horizon);
        var firm = new BitSet();
        firm.set(stuck);
        for (int i = 0; i < found.size() + suspectCount; i++) {
            firm.set(i < found.size() ? found.get(i) : suspects.get(i - found.size()));
        }
        int[] kept = kept(firm, budget).stream().toArray();
        long[] moments = new long[2 * kept.length];
        int count = 0;
        var loose = new RegisterOps(kept.length, new Ints(moments.length));
        var values = new Interner(kept.length);
        values.id(RegisterOps.INITIAL);
        for (int i = 0; i < kept.length; i++) {
            int op = kept[i];
            byte mode = firm.get(op) || mode(op) == CRASHED ? mode(op) : OPTIONAL;
            int need = mode == OPTIONAL || ops.needs[op] == NONE ? NONE : values.id(ops.needs[op]);
            loose.set(i, need, ops.gives[op] == NONE ? NONE : values.id(ops.gives[op]), mode, ops.deadlines[op]);
            moments[count++] = (long) calls.invocation(op) << 32 | i;
            if (mode != CRASHED) {
                moments[count++] = (long) ops.deadlines[op] << 32 | Integer.toUnsignedLong(~i);
            }
        }
        Arrays.sort(moments, 0, count);
        for (int i = 0; i < count; i++) {
            loose.timeline.add((int) moments[i]);
        }
        return loose;
    }

    /** The firm operations, and those that might supply them. */
    private BitSet kept(BitSet firm, Budget budget) {
        var needed = new BitSet();
        var kept = (BitSet) firm.clone();
        for (int op = firm.nextSetBit(0); op >= 0; op = firm.nextSetBit(op + 1)) {
            if (ops.needs[op] != NONE) {
                needed.set(ops.needs[op]);
            }
        }
        for (boolean grew = true; grew; ) {
            grew = false;
            budget.spend(crashed.size());
            for (int i = crashed.size() - 1; i >= 0; i--) {
                int op = crashed.get(i);
                if (!kept.get(op) && needed.get(ops.gives[op])) {
                    kept.set(op);
                    if (ops.needs[op] != NONE && !needed.get(ops.needs[op])) {
                        needed.set(ops.needs[op]);
                        grew = true;
                    }
                }
            }
        }
        // Of the loose writes that were over before any firm operation began, the last of each value serves for all.
        int start = calls.invocation(firm.nextSetBit(0));
        for (int at = ops.timeline.size() - 1; at >= 0; at--) {
            int op = ~ops.timeline.get(at);
            if (op >= 0 && op < horizon && ops.gives[op] != NONE && needed.get(ops.gives[op])) {
                kept.set(op);
                needed.set(ops.gives[op], ops.deadlines[op] > start);
            }
        }
        return kept;
    }
}
