package dev.hustings.checkers.linear;

import dev.hustings.checkers.Check;
import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.History;
import dev.hustings.history.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks a history's operations against a model, each key by itself. Immutable, and safe to share.
 *
 * <pre>{@code
 * CheckResult result = Checker.of("cas-register").timeout(Duration.ofSeconds(10)).check(history);
 * }</pre>
 *
 * <p>An operation that is still open may yet take effect, so invalid is final even for a run that is still going. A
 * limit of time or memory, or an interrupt, gives unknown.
 */
public final class Checker implements Check {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

    private final Rules rules;
    private final boolean independent;
    private final @Nullable Object initial;
    private final Duration timeout;

    private Checker(Rules rules, boolean independent, @Nullable Object initial, Duration timeout) {
        this.rules = rules;
        this.independent = independent;
        this.initial = initial;
        this.timeout = timeout;
    }

    /**
     * For {@code register}, {@code cas-register}, {@code kv}, {@code mutex}, {@code multi-register}, {@code set} or
     * {@code counter}.
     *
     * @throws IllegalArgumentException for any other name
     */
    public static Checker of(String model) {
        return new Checker(BuiltIn.named(model), false, null, DEFAULT_TIMEOUT);
    }

    /** The names that {@link #of(String)} takes. */
    public static List<String> models() {
        return BuiltIn.NAMES;
    }

    public static Checker of(Model<?, ?> model) {
        return new Checker(new Rules.Custom<>(model), false, null, DEFAULT_TIMEOUT);
    }

    /** Reads each value as Jepsen's {@code [key value]} tuple. */
    public Checker independent() {
        return new Checker(rules, true, initial, timeout);
    }

    /**
     * Starts every key in this state, rather than empty.
     *
     * @throws IllegalArgumentException if it is no state of the model
     */
    public Checker initial(@Nullable Object state) {
        rules.checkInitial(state);
        return new Checker(rules, independent, state, timeout);
    }

    /** How long one history may take. */
    public Checker timeout(Duration limit) {
        return new Checker(rules, independent, initial, limit.compareTo(LONGEST_TIMEOUT) > 0 ? LONGEST_TIMEOUT : limit);
    }

    /**
     * The verdict, which is valid for a history without operations.
     *
     * @throws InconsistentHistoryException if the operations do not pair up, or do not suit the model
     */
    @Override
    public CheckResult check(History history) {
        return analyze(history, false).result();
    }

    /** Like {@link #check}, and also finds the order that proves a valid verdict. */
    public Analysis analyze(History history) {
        return analyze(history, true);
    }

    String name() {
        return rules.checkName();
    }

    private Analysis analyze(History history, boolean keepOrder) {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            List<Calls> keys = Pairing.of(history.events(), independent);
            List<Search> searches = rules.searches(history, keys, initial);
            var rounds = new Rounds(searches, deadline, keepOrder);
            Optional<Search> invalid = rounds.findInvalid();
            if (invalid.isPresent()) {
                return new Analysis(rounds.explain(invalid.get()).result(name(), searches.size() > 1), List.of());
            }
            String doubt = doubt(rounds.undecided(), searches);
            if (doubt != null) {
                return unknown(doubt);
            }
            var valid = new CheckResult(name(), Verdict.VALID, summary(keys));
            return new Analysis(valid, keepOrder ? order(searches) : List.of());
        } catch (OutOfMemoryError e) {
            return unknown("The history is too large for the heap; give Java more (-Xmx)");
        }
    }

    private Analysis unknown(String reason) {
        return new Analysis(new CheckResult(name(), Verdict.UNKNOWN, reason), List.of());
    }

    private @Nullable String doubt(Rounds.@Nullable Undecided undecided, List<Search> searches) {
        if (undecided != null) {
            String what =
                    switch (undecided.limit()) {
                        case TIME, WORK -> "reached its time limit of " + timeout.toMillis() / 1000.0 + " s";
                        case MEMORY -> "reached its memory limit, a third of Java's heap (-Xmx)";
                        case INTERRUPT -> "was interrupted";
                    };
            return "The search " + what + onKey(undecided.search());
        }
        for (Search search : searches) {
            if (search.doubt() != null) {
                return search.doubt() + onKey(search);
            }
        }
        return null;
    }

    private static String onKey(Search search) {
        Object key = search.calls().key();
        return key == null ? "" : ", on key " + Values.brief(key);
    }

    private String summary(List<Calls> keys) {
        int operations = 0;
        for (Calls calls : keys) {
            operations += calls.size();
        }
        if (operations == 0) {
            return "The history has no operations";
        }
        return rules.whenValid(operations) + (keys.size() > 1 ? ", on " + keys.size() + " keys" : "");
    }

    /** Each operation takes effect at the latest invocation up to it in its key's order, which is within its span. */
    private static List<Integer> order(List<Search> searches) {
        record Placed(int point, int invocation) {}
        List<Placed> all = new ArrayList<>();
        for (Search search : searches) {
            int point = 0;
            for (int op : search.order()) {
                point = Math.max(point, search.calls().invocation(op));
                all.add(new Placed(point, search.calls().invocation(op)));
            }
        }
        all.sort(Comparator.comparingInt(Placed::point));
        return all.stream().map(Placed::invocation).toList();
    }
}
