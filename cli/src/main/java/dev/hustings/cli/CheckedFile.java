package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.format.HistoryFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} found in one input.
 *
 * @param name as the user typed it
 * @param file null if it was too large to read
 * @param notes what the user should know whatever the verdict
 * @param order the events that invoke a legal order, if one was asked for and found
 */
record CheckedFile(
        String name,
        @Nullable HistoryFile file,
        List<CheckResult> results,
        List<String> notes,
        List<Integer> order,
        long parseNanos,
        long checkNanos) {

    Verdict verdict() {
        return Checks.verdict(results);
    }
}
