package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.RegisterOps.NONE;

/** The register operations that are open at one point of a sweep and will complete. Each has a slot. */
final class Pending {
    final int words;

    // Sets of slots.
    final long[] reads;
    final long[] writes;
    final long[] swaps;

    // By slot.
    final int[] op;
    final int[] need;
    final int[] give;
    final int[] deadline;

    /** The latest operation that is pending, or crashed and kept. */
    int newest = NONE;

    /** The event that the sweep has reached. */
    int now;

    private final RegisterOps ops;
    private final int[] slots;
    private int newestCrashed = NONE;

    // By slot: the slots before and after it in the order of invocation, and the last crashed operation before it.
    private final int[] before;
    private final int[] after;
    private final int[] crashedBefore;
    private int last = NONE;

    Pending(RegisterOps ops) {
        this.ops = ops;
        int most = Math.max(1, mostAtOnce(ops));
        words = (most + 63) >> 6;
        reads = new long[words];
        writes = new long[words];
        swaps = new long[words];
        op = new int[most];
        need = new int[most];
        give = new int[most];
        deadline = new int[most];
        before = new int[most];
        after = new int[most];
        crashedBefore = new int[most];
        slots = new int[ops.size()];
    }

    private static int mostAtOnce(RegisterOps ops) {
        int most = 0;
        int open = 0;
        // Backwards, so that an operation that never completes is never counted.
        for (int at = ops.timeline.size() - 1; at >= 0; at--) {
            int op = ops.timeline.get(at);
            if (op < 0) {
                most = Math.max(most, ++open);
            } else if (ops.modes[op] == RegisterOps.REQUIRED || ops.modes[op] == RegisterOps.OPTIONAL) {
                open--;
            }
        }
        return most;
    }

    int slotOf(int operation) {
        return slots[operation];
    }

    void crash(int operation) {
        newest = operation;
        newestCrashed = operation;
    }

    int open(int operation) {
        int word = 0;
        while ((reads[word] | writes[word] | swaps[word]) == -1L) {
            word++;
        }
        int slot = word << 6 | Long.numberOfTrailingZeros(~(reads[word] | writes[word] | swaps[word]));
        slots[operation] = slot;
        op[slot] = operation;
        need[slot] = ops.needs[operation];
        give[slot] = ops.gives[operation];
        deadline[slot] = ops.deadlines[operation];
        long[] set = give[slot] == NONE ? reads : need[slot] == NONE ? writes : swaps;
        set[word] |= 1L << slot;
        crashedBefore[slot] = newestCrashed;
        before[slot] = last;
        after[slot] = NONE;
        if (last != NONE) {
            after[last] = slot;
        }
        last = slot;
        newest = operation;
        return slot;
    }

    /** Frees the slot, and returns the latest operation before it that is pending, or crashed and kept. */
    int close(int slot) {
        long others = ~(1L << slot);
        reads[slot >> 6] &= others;
        writes[slot >> 6] &= others;
        swaps[slot >> 6] &= others;
        int earlier = before[slot];
        if (earlier != NONE) {
            after[earlier] = after[slot];
        }
        if (after[slot] == NONE) {
            last = earlier;
        } else {
            before[after[slot]] = earlier;
        }
        int previous = Math.max(earlier == NONE ? NONE : op[earlier], crashedBefore[slot]);
        newest = newest == op[slot] ? previous : newest;
        return previous;
    }

    /**
     * Among the operations in a set that need and give these values, were invoked by {@code upTo} and have not taken
     * effect, the slot of the one that completes first; or {@link RegisterOps#NONE}.
     *
     * <p>Only that one need be tried. If a legal order has another of them here and that one later, the two can change
     * places: both have been invoked, and the other's deadline is later still. The same goes for a crashed one.
     */
    int mostUrgent(long[] set, int needed, int given, int upTo, Config config) {
        int best = NONE;
        for (int word = 0; word < words; word++) {
            for (long bits = set[word] & ~config.done[word]; bits != 0; bits &= bits - 1) {
                int slot = word << 6 | Long.numberOfTrailingZeros(bits);
                if (give[slot] == given
                        && need[slot] == needed
                        && op[slot] <= upTo
                        && (best == NONE || deadline[slot] < deadline[best])) {
                    best = slot;
                }
            }
        }
        return best;
    }

    /**
     * Whether every future of {@code b} is open to {@code a}.
     *
     * <p>They must hold the same value and have placed the same compare-and-sets. A read that only {@code a} has
     * placed is one duty fewer. A write that only {@code b} has placed was invoked before {@code b}'s latest write, so
     * {@code a}, whose cover is no less, can hide it at no cost. Crashed operations need never be used.
     */
    boolean dominates(Config a, Config b) {
        if (a.state != b.state || a.cover < b.cover) {
            return false;
        }
        for (int word = 0; word < words; word++) {
            long onlyA = a.done[word] & ~b.done[word];
            long onlyB = b.done[word] & ~a.done[word];
            if (((onlyA & ~reads[word]) | (onlyB & ~writes[word])) != 0) {
                return false;
            }
        }
        return a.usage == b.usage || a.usage.within(b.usage, now);
    }
}
