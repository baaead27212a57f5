package dev.hustings.checkers.linear;

import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code multi-register}: transactions that read and write named registers, such as [[:read :x 1] [:write :y 2]]. */
final class TxnModel implements Model<Map<@Nullable Object, @Nullable Object>, TxnModel.Txn> {

    /**
     * A transaction as others see it.
     *
     * @param needs what it read before writing the register itself
     * @param gives what it wrote last
     * @param coherent false if it read what contradicts its own earlier steps
     */
    record Txn(
            Map<@Nullable Object, @Nullable Object> needs,
            Map<@Nullable Object, @Nullable Object> gives,
            boolean coherent) {}

    private final @Nullable Object initial;

    /** The initial value is a map by register, or else every register's. */
    TxnModel(@Nullable Object initial) {
        this.initial = initial;
    }

    /**
     * Each register's view of the transactions must be linearizable by itself, which the register's fast search can
     * refute. If no transaction spans registers, that is all there is to check; otherwise the whole is searched too.
     */
    List<Search> searches(Calls calls) {
        var whole = new ModelSearch<>(calls, this);
        Map<@Nullable Object, Ints> users = new LinkedHashMap<>();
        boolean separate = true;
        for (int op = 0; op < calls.size(); op++) {
            if (whole.ops().kinds[op] != ModelOps.NONE) {
                Txn txn = whole.ops().operation(op);
                Map<@Nullable Object, @Nullable Object> touched = new LinkedHashMap<>(txn.needs);
                touched.putAll(txn.gives);
                for (Object register : touched.keySet()) {
                    users.computeIfAbsent(register, unused -> new Ints()).add(op);
                }
                separate &= touched.size() == 1 && txn.coherent;
            }
        }
        List<Search> searches = new ArrayList<>();
        for (Map.Entry<@Nullable Object, Ints> entry : users.entrySet()) {
            Object register = entry.getKey();
            int[] ops = entry.getValue().toArray();
            var view = new RegisterSearch(calls.select(register, ops), initialOf(register), separate);
            for (int i = 0; i < ops.length; i++) {
                Txn txn = whole.ops().operation(ops[i]);
                view.set(i, number(view, txn.needs, register), number(view, txn.gives, register));
            }
            searches.add(view);
        }
        if (!separate) {
            searches.add(whole);
        }
        return searches;
    }

    private static int number(
            RegisterSearch view, Map<@Nullable Object, @Nullable Object> values, @Nullable Object register) {
        return values.containsKey(register) ? view.number(values.get(register)) : RegisterOps.NONE;
    }

    private @Nullable Object initialOf(@Nullable Object register) {
        return initial instanceof Map<?, ?> map ? map.get(register) : initial;
    }

    /** A state holds the registers that have been written. */
    @Override
    public Map<@Nullable Object, @Nullable Object> initial() {
        return new LinkedHashMap<>();
    }

    @Override
    public Txn operation(Call call) {
        if (!call.f().equals("txn")) {
            throw new IllegalArgumentException(BuiltIn.MULTI_REGISTER.lacks(call.f()));
        }
        Object value = call.completed() ? call.result() : call.argument();
        if (!(value instanceof List<?> steps)) {
            throw malformed(value);
        }
        Map<@Nullable Object, @Nullable Object> needs = new LinkedHashMap<>();
        Map<@Nullable Object, @Nullable Object> gives = new LinkedHashMap<>();
        boolean coherent = true;
        for (Object item : steps) {
            if (!(item instanceof List<?> step) || step.size() != 3) {
                throw malformed(value);
            }
            Object register = step.get(1);
            if ("write".equals(step.get(0)) || "w".equals(step.get(0))) {
                gives.put(register, step.get(2));
            } else if (!"read".equals(step.get(0)) && !"r".equals(step.get(0))) {
                throw malformed(value);
            } else if (call.completed()) {
                Map<@Nullable Object, @Nullable Object> known = gives.containsKey(register) ? gives : needs;
                if (known.containsKey(register)) {
                    coherent &= Objects.equals(known.get(register), step.get(2));
                } else {
                    needs.put(register, step.get(2));
                }
            }
        }
        return new Txn(needs, gives, coherent);
    }

    private static IllegalArgumentException malformed(@Nullable Object value) {
        return new IllegalArgumentException(
                "a txn is a list of [read REGISTER VALUE] and [write REGISTER VALUE], not " + Values.brief(value));
    }

    @Override
    public Optional<Map<@Nullable Object, @Nullable Object>> step(
            Map<@Nullable Object, @Nullable Object> state, Txn txn) {
        for (Map.Entry<@Nullable Object, @Nullable Object> need : txn.needs.entrySet()) {
            if (!Objects.equals(need.getValue(), state.getOrDefault(need.getKey(), initialOf(need.getKey())))) {
                return Optional.empty();
            }
        }
        Map<@Nullable Object, @Nullable Object> next = state;
        if (!txn.gives.isEmpty()) {
            next = new LinkedHashMap<>(state);
            next.putAll(txn.gives);
        }
        return txn.coherent ? Optional.of(next) : Optional.empty();
    }

    @Override
    public boolean readOnly(Txn txn) {
        return txn.gives.isEmpty();
    }

    @Override
    public String describe(Map<@Nullable Object, @Nullable Object> state) {
        return Values.brief(state);
    }
}
