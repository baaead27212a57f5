package dev.hustings.checkers.linear;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One key's operations in a model's own terms. Equal operations are of one kind. */
final class ModelOps<S, O> {
    static final int NONE = -1;

    final Calls calls;
    final Model<S, O> model;

    /** By operation: its kind, or {@link #NONE} if it failed, or crashed and would have changed nothing. */
    final int[] kinds;

    /** By operation that succeeded: a slot that no other has while it is open. */
    final int[] slots;

    final int slotCount;

    /** The crashed operations, in order. */
    final Ints crashed = new Ints();

    /** For each of {@link #crashed}, the place there of the previous one of its kind, or {@link #NONE}. */
    final Ints previousOfKind = new Ints();

    final boolean[] readOnly;
    private final List<O> byKind = new ArrayList<>();

    ModelOps(Calls calls, Model<S, O> model) {
        this.calls = calls;
        this.model = model;
        kinds = new int[calls.size()];
        slots = new int[calls.size()];
        readOnly = new boolean[calls.size()];
        Map<O, Integer> known = new HashMap<>();
        Map<Integer, Integer> lastCrashed = new HashMap<>();
        for (int op = 0; op < calls.size(); op++) {
            kinds[op] = calls.failed(op) ? NONE : translate(op, known);
            if (kinds[op] != NONE && calls.crashed(op)) {
                previousOfKind.add(lastCrashed.getOrDefault(kinds[op], NONE));
                lastCrashed.put(kinds[op], crashed.size());
                crashed.add(op);
            }
        }
        slotCount = assignSlots();
    }

    private int translate(int op, Map<O, Integer> known) {
        O operation;
        try {
            operation =
                    model.operation(new Model.Call(calls.f(op), calls.argument(op), calls.ok(op), calls.result(op)));
        } catch (IllegalArgumentException e) {
            throw calls.refuse(op, String.valueOf(e.getMessage()));
        }
        readOnly[op] = model.readOnly(operation);
        if (readOnly[op] && calls.crashed(op)) {
            return NONE;
        }
        Integer kind = known.putIfAbsent(operation, byKind.size());
        if (kind != null) {
            return kind;
        }
        byKind.add(operation);
        return byKind.size() - 1;
    }

    private int assignSlots() {
        var free = new Ints();
        int count = 0;
        for (int at = 0; at < calls.timeline().size(); at++) {
            int op = calls.timeline().get(at);
            if (op < 0) {
                free.add(slots[~op]);
            } else if (calls.ok(op)) {
                slots[op] = free.size() > 0 ? free.removeLast() : count++;
            }
        }
        return count;
    }

    O operation(int op) {
        return byKind.get(kinds[op]);
    }
}
