package dev.hustings.checkers.linear;

import dev.hustings.checkers.linear.Usage.Overdraft;
import org.jspecify.annotations.Nullable;

/**
 * Whether a register's operations are linearizable.
 *
 * @param stuck the operation that cannot be placed, or {@link RegisterOps#NONE} if they are
 * @param states the values that were possible there
 * @param trail if they are, and it was asked for, a legal order
 */
record RegisterOutcome(int stuck, Ints states, @Nullable Trail trail) {

    /**
     * Counting every kind of crashed operation exactly is what makes other checkers give up, so a sweep may overdraw
     * the kinds that are not counted. That only adds orders, so if it finds none there is none. If it finds one with
     * no overdraft, that order is real. Otherwise the kinds that it overdrew are counted from then on, and it runs
     * again; this ends, as each round counts more of them.
     */
    static RegisterOutcome of(RegisterOps ops, Budget budget, boolean keepOrder) {
        var crashes = new Crashes(ops);
        while (true) {
            var sweep = new Sweep(ops, crashes, budget, keepOrder);
            Config end = sweep.run();
            if (end == null) {
                return new RegisterOutcome(sweep.stuck(), sweep.states(), null);
            }
            if (end.usage.overdraft == null) {
                return new RegisterOutcome(RegisterOps.NONE, new Ints(), end.trail);
            }
            for (Overdraft use = end.usage.overdraft; use != null; use = use.earlier()) {
                use.kind().counted = true;
            }
        }
    }

    boolean valid() {
        return stuck == RegisterOps.NONE;
    }
}
