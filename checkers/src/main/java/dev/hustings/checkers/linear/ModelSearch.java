package dev.hustings.checkers.linear;

import java.util.ArrayList;
import java.util.List;

/** Checks one key against any {@link Model}. */
final class ModelSearch<S, O> implements Search {
    private static final int CHANGES_SHOWN = 3;
    private static final long MOVES_PER_TURN = 32;
    private static final long EASY_MOVES_PER_OPERATION = 4;

    private final ModelOps<S, O> ops;
    private int[] order = {};
    private int stuck;
    private List<S> states = List.of();

    ModelSearch(Calls calls, Model<S, O> model) {
        ops = new ModelOps<>(calls, model);
    }

    ModelOps<S, O> ops() {
        return ops;
    }

    @Override
    public Calls calls() {
        return ops.calls;
    }

    /**
     * Refuting a history means trying every way to have spent its crashed operations. So once the search has had time
     * for an easy history, it takes turns with one that may reuse them freely. That one has more orders to choose
     * from, so its failure proves the history invalid; its success proves nothing.
     */
    @Override
    public boolean run(Budget budget, boolean keepOrder) {
        var exact = new Descent<>(ops, budget, false);
        Descent<S, O> lavish = ops.crashed.size() > 0 ? new Descent<>(ops, budget, true) : null;
        for (long moves = 0; !exact.proceed(MOVES_PER_TURN); moves += MOVES_PER_TURN) {
            if (lavish != null
                    && moves >= EASY_MOVES_PER_OPERATION * calls().size()
                    && lavish.proceed(MOVES_PER_TURN)) {
                if (!lavish.succeeded()) {
                    return conclude(lavish);
                }
                lavish = null;
            }
            budget.hold(exact.bytes() + (lavish == null ? 0 : lavish.bytes()));
        }
        return conclude(exact);
    }

    private boolean conclude(Descent<S, O> descent) {
        order = descent.order();
        if (!descent.succeeded()) {
            stuck = descent.stuck();
            states = new ArrayList<>(descent.stuckStates());
        }
        return descent.succeeded();
    }

    @Override
    public int[] order() {
        return order;
    }

    /** Replays the order that got furthest, to see whether the stuck operation would have fitted earlier in it. */
    @Override
    public Explanation explain(Budget budget) {
        Calls calls = ops.calls;
        List<String> described = new ArrayList<>();
        for (S state : states) {
            described.add(ops.model.describe(state));
        }
        var explanation = new Explanation(calls, stuck, described);
        var changes = new Ints();
        int missed = ModelOps.NONE;
        S state = ops.model.initial();
        for (int op : order) {
            if (!ops.readOnly[op]) {
                missed = ops.model.step(state, ops.operation(stuck)).isPresent() ? changes.size() : missed;
                state = ops.model.step(state, ops.operation(op)).orElseThrow();
                changes.add(op);
            }
        }
        for (int i = missed; ops.readOnly[stuck] && i >= 0 && i < changes.size(); i++) {
            if (calls.deadline(changes.get(i)) < calls.invocation(stuck)) {
                if (missed > 0) {
                    explanation.with(changes.get(missed - 1), "left the state that was read");
                }
                return explanation.stale(changes.get(i));
            }
        }
        for (int i = Math.max(0, changes.size() - CHANGES_SHOWN); i < changes.size(); i++) {
            explanation.with(changes.get(i), "one of the last changes, in the order that got furthest");
        }
        for (int op = calls.size() - 1; op >= 0; op--) {
            if (ops.kinds[op] != ModelOps.NONE
                    && !ops.readOnly[op]
                    && calls.invocation(op) < calls.deadline(stuck)
                    && calls.deadline(op) > calls.invocation(stuck)) {
                explanation.with(op, calls.crashed(op) ? "crashed, so it may take effect once" : "overlaps it");
            }
        }
        return explanation.fitsNoOrder();
    }
}
