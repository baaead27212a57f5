package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.RegisterOps.NONE;

import dev.hustings.history.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks one register. A mutex is one too: acquiring is a compare-and-set from free to held. */
final class RegisterSearch implements Search {
    static final String FREE = "free";
    static final String HELD = "held";

    private final Calls calls;
    private final boolean orders;
    private final Interner values;
    private final RegisterOps ops;
    private @Nullable RegisterOutcome outcome;

    /**
     * Every operation is then to be {@link #set}.
     *
     * @param orders false if this is one view of operations that another search puts in order
     */
    RegisterSearch(Calls calls, @Nullable Object initial, boolean orders) {
        this.calls = calls;
        this.orders = orders;
        values = new Interner(calls.size());
        values.id(initial);
        ops = new RegisterOps(calls.size(), calls.timeline());
    }

    static RegisterSearch of(Calls calls, BuiltIn model, @Nullable Object initial) {
        var search = new RegisterSearch(calls, initial, true);
        for (int op = 0; op < calls.size(); op++) {
            search.translate(op, model);
        }
        return search;
    }

    private void translate(int op, BuiltIn model) {
        String f = calls.f(op);
        boolean mutex = model == BuiltIn.MUTEX;
        if (!mutex && f.equals("read")) {
            set(op, calls.ok(op) ? number(calls.result(op)) : NONE, NONE);
        } else if (!mutex && f.equals("write")) {
            set(op, NONE, number(calls.argument(op)));
        } else if (model == BuiltIn.CAS_REGISTER && f.equals("cas")) {
            if (!(calls.argument(op) instanceof List<?> pair) || pair.size() != 2) {
                throw calls.refuse(op, "a cas takes [old new], not " + Values.brief(calls.argument(op)));
            }
            set(op, number(pair.get(0)), number(pair.get(1)));
        } else if (mutex && f.equals("acquire")) {
            set(op, number(FREE), number(HELD));
        } else if (mutex && f.equals("release")) {
            set(op, number(HELD), number(FREE));
        } else {
            throw calls.refuse(op, model.lacks(f));
        }
    }

    int number(@Nullable Object value) {
        return values.id(value);
    }

    void set(int op, int need, int give) {
        byte mode =
                calls.failed(op) ? RegisterOps.ABSENT : calls.crashed(op) ? RegisterOps.CRASHED : RegisterOps.REQUIRED;
        ops.set(op, need, give, mode, calls.deadline(op));
    }

    @Override
    public Calls calls() {
        return calls;
    }

    @Override
    public boolean run(Budget budget, boolean keepOrder) {
        outcome = RegisterOutcome.of(ops, budget, keepOrder && orders);
        return outcome.valid();
    }

    @Override
    public int[] order() {
        return Trail.order(Objects.requireNonNull(outcome).trail(), ops);
    }

    @Override
    public Explanation explain(Budget budget) {
        return new RegisterExplainer(calls, ops, values, Objects.requireNonNull(outcome)).explain(budget);
    }
}
