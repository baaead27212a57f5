package dev.hustings.report;

import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;

/**
 * How many runs came to each verdict.
 *
 * @param verdict the gravest of the hunts and lone runs, so a hunt's tolerance of unknown runs carries over
 */
public record Totals(Verdict verdict, int valid, int invalid, int unknown) {

    public int runs() {
        return valid + invalid + unknown;
    }

    /** Such as "12 runs: 1 invalid, 0 unknown, 11 valid". */
    public String summary() {
        return Phrases.count(runs(), "run") + ": " + invalid + " invalid, " + unknown + " unknown, " + valid + " valid";
    }
}
