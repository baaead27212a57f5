package dev.hustings.checkers.linear;

/**
 * Operations on one register, reduced to numbers. Each needs a value, gives one, or both: a read, a write or a
 * compare-and-set. They are numbered in the order of invocation, and the register starts with {@link #INITIAL}.
 */
final class RegisterOps {
    static final int NONE = -1;
    static final int INITIAL = 0;

    /** It failed, or it crashed and would have changed nothing. */
    static final byte ABSENT = 0;
    /** It took effect before its deadline. */
    static final byte REQUIRED = 1;
    /** A write that took effect before its deadline or not at all. Only explanations make these. */
    static final byte OPTIONAL = 2;
    /** It may take effect at any time after its invocation. */
    static final byte CRASHED = 3;

    final int[] needs;
    final int[] gives;
    final int[] deadlines;
    final byte[] modes;

    /** As {@link Calls#timeline}. */
    final Ints timeline;

    /** One more than the highest value. */
    int values = 1;

    boolean anyCrashed;

    RegisterOps(int size, Ints timeline) {
        needs = new int[size];
        gives = new int[size];
        deadlines = new int[size];
        modes = new byte[size];
        this.timeline = timeline;
    }

    int size() {
        return modes.length;
    }

    void set(int op, int need, int give, byte mode, int deadline) {
        // A compare-and-set that leaves the value as it was is a read.
        boolean reads = give == NONE || give == need;
        needs[op] = need;
        gives[op] = reads ? NONE : give;
        modes[op] = reads && mode == CRASHED ? ABSENT : mode;
        deadlines[op] = deadline;
        values = Math.max(values, Math.max(need, give) + 1);
        anyCrashed |= modes[op] == CRASHED;
    }
}
