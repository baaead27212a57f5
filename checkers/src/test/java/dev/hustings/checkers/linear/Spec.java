package dev.hustings.checkers.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;

/** Each model once more, written plainly and apart from the product, to make histories and to judge them. */
@SuppressWarnings("ImmutableEnumChecker")
enum Spec {
    REGISTER("register", null, "read", "write"),
    CAS_REGISTER("cas-register", null, "read", "write", "cas"),
    MUTEX("mutex", false, "acquire", "release"),
    KV("kv", "", "get", "put", "append"),
    MULTI_REGISTER("multi-register", Map.of(), "txn"),
    QUEUE("queue", List.of(), "enqueue", "dequeue", "peek");

    /** The state after an operation, and what it returns. */
    record Effect(Object state, Object result) {}

    /** A user's own model, as in the manual. */
    static final class Queue implements Model<List<Object>, Model.Call> {
        @Override
        public List<Object> initial() {
            return List.of();
        }

        @Override
        public Call operation(Call call) {
            return call;
        }

        @Override
        public Optional<List<Object>> step(List<Object> state, Call call) {
            if (call.f().equals("enqueue")) {
                List<Object> longer = new ArrayList<>(state);
                longer.add(call.argument());
                return Optional.of(longer);
            }
            if (state.isEmpty() || (call.completed() && !state.get(0).equals(call.result()))) {
                return Optional.empty();
            }
            return Optional.of(readOnly(call) ? state : List.copyOf(state.subList(1, state.size())));
        }

        @Override
        public boolean readOnly(Call call) {
            return call.f().equals("peek");
        }
    }

    final String model;
    final Object initial;

    private final String[] functions;

    Spec(String model, Object initial, String... functions) {
        this.model = model;
        this.initial = initial;
        this.functions = functions;
    }

    Checker checker() {
        return this == QUEUE ? Checker.of(new Queue()) : Checker.of(model);
    }

    String function(Random random) {
        return functions[random.nextInt(functions.length)];
    }

    Object argument(String f, Random random, int values) {
        return switch (f) {
            case "write", "enqueue" -> (long) random.nextInt(values);
            case "cas" -> Arrays.asList(valueOrNil(random, values), (long) random.nextInt(values));
            case "put", "append" -> {
                int value = random.nextInt(values);
                yield value < 5 ? List.of("a", "b", "ab", "", "ba").get(value) : value + ";";
            }
            case "txn" -> {
                List<Object> steps = new ArrayList<>();
                for (int i = random.nextInt(values) / 2; i >= 0; i--) {
                    String register = random.nextBoolean() ? "x" : "y";
                    steps.add(
                            random.nextBoolean()
                                    ? Arrays.asList("read", register, null)
                                    : List.of("write", register, (long) random.nextInt(values)));
                }
                yield steps;
            }
            default -> null;
        };
    }

    private static Object valueOrNil(Random random, int values) {
        return random.nextInt(8) == 0 ? null : (Object) (long) random.nextInt(values);
    }

    /** Null if the operation cannot happen in this state. */
    static Effect apply(Object state, String f, Object argument) {
        return switch (f) {
            case "read", "get" -> new Effect(state, state);
            case "write", "put" -> new Effect(argument, argument);
            case "append" -> new Effect(state + (String) argument, argument);
            case "cas" -> {
                List<?> pair = (List<?>) argument;
                yield Objects.equals(state, pair.get(0)) ? new Effect(pair.get(1), argument) : null;
            }
            case "acquire" -> state.equals(false) ? new Effect(true, null) : null;
            case "release" -> state.equals(true) ? new Effect(false, null) : null;
            case "txn" -> transact((Map<?, ?>) state, (List<?>) argument);
            default -> queue((List<?>) state, f, argument);
        };
    }

    private static Effect transact(Map<?, ?> state, List<?> steps) {
        Map<Object, Object> next = new HashMap<>(state);
        List<Object> results = new ArrayList<>();
        for (Object item : steps) {
            List<?> step = (List<?>) item;
            if (step.get(0).equals("write")) {
                next.put(step.get(1), step.get(2));
            }
            results.add(Arrays.asList(step.get(0), step.get(1), next.get(step.get(1))));
        }
        return new Effect(next, results);
    }

    private static Effect queue(List<?> state, String f, Object argument) {
        List<Object> next = new ArrayList<>(state);
        if (f.equals("enqueue")) {
            next.add(argument);
            return new Effect(next, argument);
        }
        return state.isEmpty() ? null : new Effect(next, f.equals("peek") ? next.get(0) : next.remove(0));
    }
}
