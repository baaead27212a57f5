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
    private static final int FIRST_SUSPECTS = 4;

    private final Calls calls;
    private final RegisterOps ops;
    private final int stuck;
    private final int horizon;

    /** The operations that succeeded, the likeliest to matter first. */
    private final Ints suspects = new Ints();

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
    }

    /** As it was when the stuck operation completed: what was still open then is as good as crashed. */
    private byte mode(int op) {
        return ops.modes[op] == REQUIRED && ops.deadlines[op] > ops.deadlines[stuck] ? CRASHED : ops.modes[op];
    }

    /** The other operations, none of which can be spared. If the budget runs out, those found so far. */
    Ints find(Budget budget) {
        var found = new Ints();
        try {
            // What has been found, with this many suspects, is known to be invalid.
            int enough = suspects.size();
            while (enough > 0 && found.size() < Explanation.MAX_SHOWN) {
                int tooFew = -1;
                for (int stride = 1; enough - tooFew > 1; stride = Math.min(stride * 2, enough)) {
                    int count = Math.min(tooFew + stride, (tooFew + enough) >>> 1);
                    if (RegisterOutcome.of(loosened(found, count, budget), budget, false)
                            .valid()) {
                        tooFew = count;
                    } else {
                        enough = count;
                    }
                }
                if (enough > 0) {
                    found.add(suspects.get(--enough));
                }
            }
            return found;
        } catch (Budget.Spent e) {
            return found;
        }
    }

    private RegisterOps loosened(Ints found, int suspectCount, Budget budget) {
        budget.spend(horizon);
        var firm = new BitSet();
        firm.set(stuck);
        for (int i = 0; i < found.size() + suspectCount; i++) {
            firm.set(i < found.size() ? found.get(i) : suspects.get(i - found.size()));
        }
        int[] kept = kept(firm).stream().toArray();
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
    private BitSet kept(BitSet firm) {
        var needed = new BitSet();
        var kept = (BitSet) firm.clone();
        for (int op = 0; op < horizon; op++) {
            if (mode(op) == CRASHED && ops.gives[op] != NONE) {
                kept.set(op);
            }
            if (kept.get(op) && ops.needs[op] != NONE) {
                needed.set(ops.needs[op]);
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
