package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.RegisterOps.CRASHED;
import static dev.hustings.checkers.linear.RegisterOps.NONE;
import static dev.hustings.checkers.linear.RegisterOps.REQUIRED;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A register's crashed operations, by kind.
 *
 * <p>Crashed operations with the same arguments have no deadline to tell them apart, so any order that uses some can
 * use the earliest instead, earliest first. A count of each kind therefore says all there is to know.
 *
 * <p>One whose value nobody can observe after its invocation is left out. In a legal order it is followed by a write,
 * by the end, or by a crashed compare-and-set that is left out likewise; so the order is legal without it.
 */
final class Crashes {
    /** The crashed operations that need and give the same values. */
    static final class Kind {
        final int id;
        final int need;
        final int give;
        final Ints ops = new Ints(2);

        /** The last event by which anything can observe what this kind gives. */
        final int observedUntil;

        /** Another kind of compare-and-set that gives the same value. */
        @Nullable
        Kind sibling;

        /** Whether a sweep is held to the number of these operations, or may overdraw it. */
        boolean counted;

        Kind(int id, int need, int give, int observedUntil) {
            this.id = id;
            this.need = need;
            this.give = give;
            this.observedUntil = observedUntil;
        }
    }

    private final @Nullable Kind[] writes;
    private final @Nullable Kind[] swaps;
    private final boolean[] kept;

    Crashes(RegisterOps ops) {
        int values = ops.anyCrashed ? ops.values : 0;
        writes = new Kind[values];
        swaps = new Kind[values];
        kept = new boolean[ops.anyCrashed ? ops.size() : 0];
        if (ops.anyCrashed) {
            group(ops, observedUntil(ops));
        }
    }

    private void group(RegisterOps ops, int[] observedUntil) {
        Map<Long, Kind> kinds = new HashMap<>();
        int[] sources = new int[ops.values];
        sources[RegisterOps.INITIAL] = 1;
        int now = -1;
        for (int at = 0; at < ops.timeline.size(); at++) {
            int op = ops.timeline.get(at);
            if (op < 0) {
                now = ops.deadlines[~op];
                continue;
            }
            int give = ops.gives[op];
            if (give == NONE || ops.modes[op] == RegisterOps.ABSENT) {
                continue;
            }
            sources[give]++;
            if (ops.modes[op] == CRASHED && observedUntil[give] > now) {
                int need = ops.needs[op];
                Long arguments = (long) need * ops.values + give;
                Kind kind = kinds.get(arguments);
                if (kind == null) {
                    kind = index(new Kind(kinds.size(), need, give, observedUntil[give]));
                    kinds.put(arguments, kind);
                }
                kind.ops.add(op);
                kept[op] = true;
            }
        }
        for (Kind kind : kinds.values()) {
            // Nothing can stand in for a value's only source, so counting it adds no alternatives to keep.
            kind.counted = sources[kind.give] == 1;
        }
    }

    private Kind index(Kind kind) {
        if (kind.need == NONE) {
            writes[kind.give] = kind;
        } else {
            kind.sibling = swaps[kind.give];
            swaps[kind.give] = kind;
        }
        return kind;
    }

    /** By value, the last deadline of an operation that needs it, or needs what crashed operations make of it. */
    private static int[] observedUntil(RegisterOps ops) {
        int[] until = new int[ops.values];
        int[] lastSwap = new int[ops.values];
        int[] earlierSwap = new int[ops.size()];
        Arrays.fill(until, -1);
        Arrays.fill(lastSwap, NONE);
        for (int op = 0; op < ops.size(); op++) {
            if (ops.modes[op] == CRASHED && ops.needs[op] != NONE) {
                earlierSwap[op] = lastSwap[ops.gives[op]];
                lastSwap[ops.gives[op]] = op;
            }
        }
        // Latest first, so the first deadline that reaches a value is its last.
        var reached = new Ints();
        for (int at = ops.timeline.size() - 1; at >= 0; at--) {
            int op = ~ops.timeline.get(at);
            if (op >= 0 && ops.modes[op] == REQUIRED && ops.needs[op] != NONE) {
                reached.add(ops.needs[op]);
            }
            while (reached.size() > 0) {
                int value = reached.removeLast();
                if (until[value] < 0) {
                    until[value] = ops.deadlines[op];
                    for (int swap = lastSwap[value]; swap != NONE; swap = earlierSwap[swap]) {
                        reached.add(ops.needs[swap]);
                    }
                }
            }
        }
        return until;
    }

    boolean keeps(int op) {
        return kept[op];
    }

    @Nullable
    Kind writeOf(int value) {
        return value < writes.length ? writes[value] : null;
    }

    /** The first kind of compare-and-set that gives the value; the others are its siblings. */
    @Nullable
    Kind swapTo(int value) {
        return value < swaps.length ? swaps[value] : null;
    }
}
