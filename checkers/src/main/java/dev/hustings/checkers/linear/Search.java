package dev.hustings.checkers.linear;

import org.jspecify.annotations.Nullable;

/** The check of one key's operations, which have been found to suit the model. */
interface Search {
    Calls calls();

    /**
     * False if the operations are invalid. After {@link Budget.Spent} it may be run again.
     *
     * @param keepOrder whether {@link #order} will be asked for
     */
    boolean run(Budget budget, boolean keepOrder);

    /** After a run that found nothing invalid: why that proves nothing, or null if it does. */
    default @Nullable String doubt() {
        return null;
    }

    /** After a valid run: the operations that took effect, in a legal order. Empty if the check seeks none. */
    default int[] order() {
        return new int[0];
    }

    /** After an invalid run: why. If the budget runs out, the explanation is less complete. */
    Explanation explain(Budget budget);
}
