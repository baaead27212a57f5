package dev.hustings.checkers.linear;

/** What one search may spend. It belongs to one thread. */
final class Budget {
    static final long UNLIMITED = Long.MAX_VALUE;

    private static final int WORK_BETWEEN_LOOKS = 1 << 13;

    /** Which limit ended a search. */
    enum Limit {
        WORK,
        TIME,
        MEMORY,
        INTERRUPT
    }

    /** Unwinds a search that has reached a limit. */
    static final class Spent extends RuntimeException {
        private static final long serialVersionUID = 1;

        final Limit limit;

        Spent(Limit limit) {
            super(null, null, false, false);
            this.limit = limit;
        }
    }

    private final Thread caller;
    private final long deadlineNanos;
    private final long bytes;
    private final long workLimit;
    private long work;
    private long nextLook;

    /** An interrupt of {@code caller} ends the search, whichever thread runs it. */
    Budget(Thread caller, long deadlineNanos, long bytes, long workLimit) {
        this.caller = caller;
        this.deadlineNanos = deadlineNanos;
        this.bytes = bytes;
        this.workLimit = workLimit;
    }

    /** Counts work, in units of about one comparison of two configurations. */
    void spend(int units) {
        work += units;
        if (work >= nextLook) {
            look();
        }
    }

    private void look() {
        nextLook = work + WORK_BETWEEN_LOOKS;
        if (System.nanoTime() - deadlineNanos >= 0) {
            throw new Spent(Limit.TIME);
        } else if (caller.isInterrupted()) {
            throw new Spent(Limit.INTERRUPT);
        } else if (work > workLimit) {
            throw new Spent(Limit.WORK);
        }
    }

    /** Declares about how much memory the search holds now. */
    void hold(long heldBytes) {
        if (heldBytes > bytes) {
            throw new Spent(Limit.MEMORY);
        }
    }
}
