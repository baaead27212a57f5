package dev.hustings.checkers.linear;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Linearizability by its definition, with no reduction and no splitting by key. */
final class Oracle {
    private static final int NEVER = Integer.MAX_VALUE;

    private record Call(int begin, int end, Op invocation, Object result) {}

    private record Visit(long placed, Map<Object, Object> states) {}

    private final Object initial;
    private final List<Call> calls = new ArrayList<>();
    private final Set<Visit> visited = new HashSet<>();
    private int horizon;
    private long optional;

    Oracle(Spec spec, History history) {
        initial = spec.initial;
        List<Event> events = history.events();
        Map<Integer, Integer> open = new HashMap<>();
        for (int index = 0; index < events.size(); index++) {
            Op op = (Op) events.get(index);
            if (op.type() == Op.Type.INVOKE) {
                open.put(op.process(), index);
                continue;
            }
            int begin = open.remove(op.process());
            if (op.type() != Op.Type.FAIL) {
                calls.add(new Call(begin, op.type() == Op.Type.OK ? index : NEVER, (Op) events.get(begin), op.value()));
            }
        }
        open.values().forEach(begin -> calls.add(new Call(begin, NEVER, (Op) events.get(begin), null)));
    }

    /** Tries every order. For up to 64 operations. */
    boolean isLinearizable() {
        return canPlaceAllThatCompleteBy(NEVER - 1);
    }

    /** Whether there is an order once the operations with other invocations are free to have no effect. */
    boolean canPlaceOnly(Set<Integer> invocations, int event) {
        for (int i = 0; i < calls.size(); i++) {
            optional |= invocations.contains(calls.get(i).begin) ? 0 : 1L << i;
        }
        boolean can = canPlaceAllThatCompleteBy(event);
        optional = 0;
        return can;
    }

    boolean canPlaceAllThatCompleteBy(int event) {
        visited.clear();
        horizon = event;
        return extend(0, Map.of());
    }

    private boolean extend(long placed, Map<Object, Object> states) {
        int firstEnd = NEVER;
        for (int i = 0; i < calls.size(); i++) {
            firstEnd = (placed >> i & 1) == 0 ? Math.min(firstEnd, calls.get(i).end) : firstEnd;
        }
        if (firstEnd > horizon) {
            return true;
        }
        if (visited.add(new Visit(placed, states))) {
            for (int i = 0; i < calls.size(); i++) {
                if ((placed >> i & 1) == 0 && calls.get(i).begin < firstEnd) {
                    if ((optional >> i & 1) != 0 && calls.get(i).end == firstEnd && extend(placed | 1L << i, states)) {
                        return true;
                    }
                    Map<Object, Object> next = new HashMap<>(states);
                    if (apply(next, calls.get(i)) && extend(placed | 1L << i, next)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Whether the order has every success once, no failure, and suits both the model and real time. */
    boolean confirms(List<Integer> order) {
        Map<Integer, Call> left = new HashMap<>();
        calls.forEach(call -> left.put(call.begin, call));
        Map<Object, Object> states = new HashMap<>();
        int latestBegin = -1;
        for (int begin : order) {
            Call call = left.remove(begin);
            if (call == null || call.end < latestBegin || !apply(states, call)) {
                return false;
            }
            latestBegin = Math.max(latestBegin, begin);
        }
        return left.values().stream().allMatch(call -> call.end == NEVER);
    }

    private boolean apply(Map<Object, Object> states, Call call) {
        Op op = call.invocation;
        Spec.Effect effect = Spec.apply(states.getOrDefault(op.key(), initial), op.f(), op.value());
        if (effect == null || (call.end != NEVER && !Objects.equals(effect.result(), call.result))) {
            return false;
        }
        states.put(op.key(), effect.state());
        return true;
    }
}
