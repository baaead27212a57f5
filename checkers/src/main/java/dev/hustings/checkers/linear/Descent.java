package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.ModelOps.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search for a legal order under any model. It remembers where it has been, and uses the reductions
 * that hold for every model, for the reasons given in {@link Sweep}, {@link Pending#mostUrgent} and {@link Crashes}:
 * it places an operation only when a completion forces it, places a read as soon as it fits, and of equal operations
 * tries only the one that completes first.
 */
final class Descent<S, O> {
    private static final int BYTES_PER_NODE = 160;
    private static final int WORK_PER_STEP = 10;

    /** A completion that is still to be met, a state, and the open operations that are placed. */
    private static final class Node<S> {
        final int at;
        final S state;
        final long[] done;

        /** The crashed operations that are placed. No part of equality. */
        final long[] used;

        final int placed;

        /** The next move to try: -1 for the completing operation, then the slots, then the crashed operations. */
        int move = -1;

        /** An equal node that has used other crashed operations. */
        @Nullable
        Node<S> twin;

        Node(int at, S state, long[] done, long[] used, int placed) {
            this.at = at;
            this.state = state;
            this.done = done;
            this.used = used;
            this.placed = placed;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Node<?> node
                    && at == node.at
                    && Arrays.equals(done, node.done)
                    && state.equals(node.state);
        }

        @Override
        public int hashCode() {
            return (at * 0x9E3779B1 + Arrays.hashCode(done)) * 0x85EBCA6B + state.hashCode();
        }
    }

    private final ModelOps<S, O> ops;
    private final Calls calls;
    private final Ints timeline;
    private final Budget budget;
    private final boolean lavish;
    private final Map<Node<S>, Node<S>> seen = new HashMap<>();
    private final List<Node<S>> path = new ArrayList<>();
    private final Ints order = new Ints();
    private long bytes;

    /** The place in the timeline that {@link #open} describes. */
    private int at;

    /** By slot, the open operation. */
    private final int[] open;

    private int furthest = -1;
    private final Set<S> furthestStates = new LinkedHashSet<>();
    private final Ints furthestOrder = new Ints();

    /** How much of {@link #order} is the same as {@link #furthestOrder}. */
    private int shared;

    /** With {@code lavish}, a crashed operation may take effect any number of times. */
    Descent(ModelOps<S, O> ops, Budget budget, boolean lavish) {
        this.ops = ops;
        this.budget = budget;
        this.lavish = lavish;
        calls = ops.calls;
        timeline = calls.timeline();
        open = new int[ops.slotCount];
        Arrays.fill(open, NONE);
        enter(ops.model.initial(), new long[(open.length + 63) >> 6], new long[(ops.crashed.size() + 63) >> 6]);
    }

    /** Makes up to this many moves, and returns whether the search is over. */
    boolean proceed(long moves) {
        for (long move = 0; move < moves && !path.isEmpty() && !succeeded(); move++) {
            Node<S> node = path.get(path.size() - 1);
            rewind(node);
            if (!advance(node)) {
                path.remove(path.size() - 1);
            }
        }
        return path.isEmpty() || succeeded();
    }

    boolean succeeded() {
        return at == timeline.size();
    }

    /** About how much memory it holds. */
    long bytes() {
        return bytes;
    }

    /** The operations placed by the attempt that got furthest. */
    int[] order() {
        return furthestOrder.toArray();
    }

    int stuck() {
        return ~timeline.get(furthest);
    }

    Set<S> stuckStates() {
        return furthestStates;
    }

    private void rewind(Node<S> node) {
        while (at > node.at) {
            int op = timeline.get(--at);
            if (op < 0) {
                open[ops.slots[~op]] = ~op;
            } else if (calls.ok(op)) {
                open[ops.slots[op]] = NONE;
            }
        }
        order.truncate(node.placed);
        shared = Math.min(shared, node.placed);
    }

    /** Makes the node's next legal move, or returns false if it has none left. */
    private boolean advance(Node<S> node) {
        int target = ~timeline.get(node.at);
        while (node.move < open.length + ops.crashed.size()) {
            int move = node.move++;
            int crash = move - open.length;
            int op = move < 0 ? target : crash < 0 ? open[move] : ops.crashed.get(crash);
            if (crash >= 0 && calls.invocation(op) > calls.deadline(target)) {
                break;
            }
            budget.spend(1);
            boolean worthTrying = crash >= 0
                    ? isNextOfKind(node, crash)
                    : op != NONE && (op != target || move < 0) && !ops.readOnly[op] && !has(node.done, ops.slots[op]);
            Optional<S> next = worthTrying && isMostUrgent(node, op) ? step(node.state, op) : Optional.empty();
            if (next.isPresent()) {
                order.add(op);
                if (crash < 0) {
                    enter(next.get(), with(node.done, ops.slots[op]), node.used);
                } else {
                    enter(next.get(), node.done.clone(), lavish ? node.used : with(node.used, crash));
                }
                return true;
            }
        }
        return false;
    }

    private boolean isNextOfKind(Node<S> node, int crash) {
        int previous = ops.previousOfKind.get(crash);
        return !has(node.used, crash) && (previous == NONE || has(node.used, previous));
    }

    private boolean isMostUrgent(Node<S> node, int op) {
        for (int slot = 0; slot < open.length; slot++) {
            int other = open[slot];
            if (other != NONE
                    && ops.kinds[other] == ops.kinds[op]
                    && calls.deadline(other) < calls.deadline(op)
                    && !has(node.done, slot)) {
                return false;
            }
        }
        return true;
    }

    /** Goes on to the first completion that is not yet met, and makes that a node unless it has been there. */
    private void enter(S state, long[] done, long[] used) {
        for (int op : open) {
            placeIfRead(op, state, done);
        }
        for (; at < timeline.size(); at++) {
            int op = timeline.get(at);
            if (op < 0) {
                int slot = ops.slots[~op];
                if (!has(done, slot)) {
                    break;
                }
                done[slot >> 6] &= ~(1L << slot);
                open[slot] = NONE;
            } else if (calls.ok(op)) {
                open[ops.slots[op]] = op;
                placeIfRead(op, state, done);
            }
        }
        noteProgress(state);
        remember(new Node<>(at, state, done, used, order.size()));
    }

    private void placeIfRead(int op, S state, long[] done) {
        if (op != NONE
                && ops.readOnly[op]
                && !has(done, ops.slots[op])
                && step(state, op).isPresent()) {
            done[ops.slots[op] >> 6] |= 1L << ops.slots[op];
            order.add(op);
        }
    }

    private void noteProgress(S state) {
        if (at > furthest) {
            furthest = at;
            furthestStates.clear();
            furthestOrder.truncate(shared);
            for (; shared < order.size(); shared++) {
                furthestOrder.add(order.get(shared));
            }
        }
        if (at == furthest && furthestStates.size() < Explanation.MAX_SHOWN) {
            furthestStates.add(state);
        }
    }

    /** A twin that has used only some of the same crashed operations can do whatever this node can. */
    private void remember(Node<S> node) {
        Node<S> first = seen.putIfAbsent(node, node);
        for (Node<S> twin = first; twin != null; twin = twin.twin) {
            budget.spend(1);
            if (isSubset(twin.used, node.used)) {
                return;
            }
        }
        if (first != null) {
            node.twin = first.twin;
            first.twin = node;
        }
        bytes += BYTES_PER_NODE + 8L * (node.done.length + node.used.length);
        path.add(node);
    }

    private Optional<S> step(S state, int op) {
        budget.spend(WORK_PER_STEP);
        return ops.model.step(state, ops.operation(op));
    }

    private static boolean has(long[] set, int bit) {
        return (set[bit >> 6] & 1L << bit) != 0;
    }

    private static long[] with(long[] set, int bit) {
        long[] more = set.clone();
        more[bit >> 6] |= 1L << bit;
        return more;
    }

    private static boolean isSubset(long[] some, long[] all) {
        for (int word = 0; word < some.length; word++) {
            if ((some[word] & ~all[word]) != 0) {
                return false;
            }
        }
        return true;
    }
}
