package dev.hustings.checkers.linear;

import dev.hustings.checkers.linear.Crashes.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How many crashed operations of each kind a configuration has used. Immutable. */
final class Usage {
    static final Usage NOTHING = new Usage(new Kind[0], new int[0], 0, null);

    private static final long OVERDRAFT_COST = 1L << 32;

    /** A use of a kind that had no operation left. */
    record Overdraft(Kind kind, @Nullable Overdraft earlier) {}

    private final Kind[] kinds;
    private final int[] counts;

    /** Ranks configurations by how likely they are to end without an overdraft. No verdict rests on it. */
    final long cost;

    final @Nullable Overdraft overdraft;

    private Usage(Kind[] kinds, int[] counts, long cost, @Nullable Overdraft overdraft) {
        this.kinds = kinds;
        this.counts = counts;
        this.cost = cost;
        this.overdraft = overdraft;
    }

    int of(Kind kind) {
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] == kind) {
                return counts[i];
            }
        }
        return 0;
    }

    /** One more use. Kinds that nothing can observe from {@code now} on are forgotten: they are never used again. */
    Usage plus(Kind kind, int now) {
        Kind[] nextKinds = new Kind[kinds.length + 1];
        int[] nextCounts = new int[kinds.length + 1];
        nextKinds[0] = kind;
        nextCounts[0] = of(kind) + 1;
        int size = 1;
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] != kind && kinds[i].observedUntil >= now) {
                nextKinds[size] = kinds[i];
                nextCounts[size++] = counts[i];
            }
        }
        // A write can do whatever a compare-and-set can, so it is the dearer.
        long price = kind.need == RegisterOps.NONE ? 3 : 2;
        return new Usage(Arrays.copyOf(nextKinds, size), nextCounts, cost + price, overdraft);
    }

    Usage overdrawn(Kind kind) {
        return new Usage(kinds, counts, cost + OVERDRAFT_COST, new Overdraft(kind, overdraft));
    }

    /** Whether this costs no more than the other, and has used no more of any counted kind that still matters. */
    boolean within(Usage other, int now) {
        if (cost > other.cost) {
            return false;
        }
        for (int i = 0; i < kinds.length; i++) {
            Kind kind = kinds[i];
            if (kind.counted && kind.observedUntil >= now && counts[i] > other.of(kind)) {
                return false;
            }
        }
        return true;
    }
}
