package dev.hustings.checkers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Operations that fit no legal order.
 *
 * @param stuck the operation that cannot be placed
 * @param states the states that were possible where it had to be placed
 * @param context the few other operations that make it so, in order of invocation
 */
public record Counterexample(@Nullable String key, Entry stuck, List<String> states, List<Entry> context) {

    /**
     * One operation's part in it.
     *
     * @param invocation an index into the history's events
     * @param completion likewise, or -1 if it never completed
     * @param text the operation in words, such as "read 3"
     * @param note why it matters, such as "the write that was missed"
     */
    public record Entry(int invocation, int completion, String text, String note) {}
}
