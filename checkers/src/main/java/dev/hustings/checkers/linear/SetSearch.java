package dev.hustings.checkers.linear;

import dev.hustings.checkers.Phrases;
import dev.hustings.history.Event;
import dev.hustings.history.History;
import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for elements that appear although nobody added them, and for acknowledged ones that the final reads lack. A
 * read that is merely stale is no loss, so nothing is called lost while a later read could still show it.
 */
final class SetSearch implements Search {
    /**
     * How far a history got.
     *
     * @param healed the event of the final heal, or {@link Calls#NEVER}
     * @param over false for a run that is still going, or was cut short
     */
    record Stage(int healed, boolean over) {
        static Stage of(History history) {
            int healed = Calls.NEVER;
            boolean ended = false;
            boolean interrupted = false;
            for (int index = 0; index < history.events().size(); index++) {
                if (history.events().get(index) instanceof Event.Mark mark) {
                    healed = mark.turn() == Event.Mark.Turn.HEALED ? index : healed;
                    ended |= mark.turn() == Event.Mark.Turn.ENDED;
                    interrupted |= mark.turn() == Event.Mark.Turn.INTERRUPTED;
                }
            }
            return new Stage(healed, history.header() == null || (ended && !interrupted && healed != Calls.NEVER));
        }
    }

    private final Calls calls;
    private final Stage stage;
    private final Set<@Nullable Object> initial;
    private final Ints reads = new Ints();

    /** By element, its first add that did not fail. */
    private final Map<@Nullable Object, Integer> adds = new HashMap<>();

    private @Nullable Explanation explanation;

    SetSearch(Calls calls, Collection<?> initial, Stage stage) {
        this.calls = calls;
        this.stage = stage;
        this.initial = new HashSet<>(initial);
        for (int op = 0; op < calls.size(); op++) {
            if (calls.f(op).equals("add")) {
                if (!calls.failed(op)) {
                    adds.putIfAbsent(calls.argument(op), op);
                }
            } else if (!calls.f(op).equals("read")) {
                throw calls.refuse(op, BuiltIn.SET.lacks(calls.f(op)));
            } else if (calls.result(op) != null && !(calls.result(op) instanceof Collection)) {
                throw calls.refuseResult(
                        op, "a set's read returns its elements, not " + Values.brief(calls.result(op)));
            } else if (calls.ok(op)) {
                reads.add(op);
            }
        }
    }

    @Override
    public Calls calls() {
        return calls;
    }

    private Collection<?> elements(int read) {
        return calls.result(read) instanceof Collection<?> elements ? elements : List.of();
    }

    @Override
    public boolean run(Budget budget, boolean keepOrder) {
        explanation = doubt() == null ? lost() : null;
        for (int i = 0; i < reads.size() && explanation == null; i++) {
            budget.spend(elements(reads.get(i)).size());
            explanation = phantom(reads.get(i));
        }
        return explanation == null;
    }

    @Override
    public @Nullable String doubt() {
        if (!stage.over) {
            return "The run has not ended, so a later read could still show any element";
        }
        if (reads.size() == 0) {
            return "No read succeeded, so a lost element could not be seen";
        }
        // A read from before the heal may be stale, and misses whatever was lost afterwards.
        boolean readOnceHealed =
                stage.healed == Calls.NEVER || calls.invocation(reads.get(reads.size() - 1)) > stage.healed;
        return readOnceHealed ? null : "No read succeeded after the final heal, so a lost element could not be seen";
    }

    private @Nullable Explanation phantom(int read) {
        Set<@Nullable Object> phantoms = new LinkedHashSet<>();
        for (Object element : elements(read)) {
            Integer add = adds.get(element);
            if ((add == null || calls.invocation(add) > calls.deadline(read)) && !initial.contains(element)) {
                phantoms.add(element);
            }
        }
        if (phantoms.isEmpty()) {
            return null;
        }
        var found = new Explanation(calls, read, List.of());
        for (int op = 0; op < calls.size(); op++) {
            if (calls.f(op).equals("add") && phantoms.contains(calls.argument(op))) {
                found.with(op, calls.failed(op) ? "failed, so it must not take effect" : "began too late");
            }
        }
        return found.headline(
                "A read shows " + Phrases.count(phantoms.size(), "element") + " that nobody had added: "
                        + Values.brief(new ArrayList<>(phantoms)),
                "shows what nobody had added");
    }

    private @Nullable Explanation lost() {
        int last = reads.get(reads.size() - 1);
        // The last read is final, and so is each node's last since the final heal.
        Set<@Nullable Object> present = new HashSet<>();
        Set<@Nullable String> nodes = new HashSet<>();
        for (int i = reads.size() - 1; i >= 0; i--) {
            int read = reads.get(i);
            if ((read == last || calls.invocation(read) > stage.healed) && nodes.add(calls.node(read))) {
                present.addAll(elements(read));
            }
        }
        var found = new Explanation(calls, last, List.of());
        List<@Nullable Object> lost = new ArrayList<>();
        for (Object element : initial) {
            if (present.add(element)) {
                lost.add(element);
            }
        }
        for (int op = 0; op < last; op++) {
            if (calls.f(op).equals("add")
                    && calls.ok(op)
                    && calls.deadline(op) < calls.invocation(last)
                    && present.add(calls.argument(op))) {
                lost.add(calls.argument(op));
                found.with(op, "acknowledged, and lost");
            }
        }
        return lost.isEmpty()
                ? null
                : found.headline(
                        "The final read lacks " + Phrases.count(lost.size(), "acknowledged element") + ": "
                                + Values.brief(lost),
                        "the final read");
    }

    @Override
    public Explanation explain(Budget budget) {
        return Objects.requireNonNull(explanation);
    }
}
