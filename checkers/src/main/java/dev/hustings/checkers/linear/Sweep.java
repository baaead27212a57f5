package dev.hustings.checkers.linear;

import static dev.hustings.checkers.linear.RegisterOps.NONE;

import dev.hustings.checkers.linear.Crashes.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a register's history, carrying every configuration that is still possible.
 *
 * <p>An operation is placed only when a completion forces it (Lowe's just-in-time linearization): in a legal order,
 * whatever follows the completing operation is still open and can wait.
 *
 * <p>A read is placed as soon as it matches. It changes nothing, so moving it to the first such point keeps an order
 * legal.
 *
 * <p>A write that is followed only by reads and then, at once, by another write is <em>hidden</em>. The other write
 * ignores the state, so the group can be put in afterwards, and before any write at which all of it is open. The
 * choice is therefore put off until one of the group completes, when the latest write serves if any does. That is why
 * a write is placed in the open only if it is the one completing, or something other than a waiting read needs it.
 */
final class Sweep {
    private final RegisterOps ops;
    private final Crashes crashes;
    private final Budget budget;
    private final boolean keepOrder;
    private final Pending pending;
    private final Config scratch;

    /** Configurations on the way to placing the completing operation. */
    private final Frontier partial;

    private Frontier current;
    private Frontier next;

    /** The slot of the completing operation. */
    private int target;

    private int stuck = NONE;
    private boolean anyCrashedSwap;

    // By value: the last exploration that tried to write it, and that looked for crashed ways to it.
    private final long[] written;
    private final long[] traced;
    private long exploration;
    private final Ints toTrace = new Ints();

    Sweep(RegisterOps ops, Crashes crashes, Budget budget, boolean keepOrder) {
        this.ops = ops;
        this.crashes = crashes;
        this.budget = budget;
        this.keepOrder = keepOrder;
        pending = new Pending(ops);
        scratch = new Config(pending.words);
        partial = new Frontier(pending, budget);
        current = new Frontier(pending, budget);
        next = new Frontier(pending, budget);
        written = new long[ops.values];
        traced = new long[ops.anyCrashed ? ops.values : 0];
        current.add(scratch);
    }

    /** The cheapest configuration that reaches the end, or null if none does. */
    @Nullable
    Config run() {
        Ints timeline = ops.timeline;
        for (int at = 0; at < timeline.size(); at++) {
            int op = timeline.get(at);
            if (op >= 0) {
                invoke(op);
            } else if (!complete(~op)) {
                stuck = ~op;
                return null;
            }
        }
        Config best = current.get(0);
        for (int i = 1; i < current.size(); i++) {
            best = current.get(i).usage.cost < best.usage.cost ? current.get(i) : best;
        }
        return best;
    }

    /** The operation that no configuration could place. */
    int stuck() {
        return stuck;
    }

    /** The values that the register could hold when the sweep stuck, with repeats. */
    Ints states() {
        var states = new Ints();
        for (int i = 0; i < current.size(); i++) {
            states.add(current.get(i).state);
        }
        return states;
    }

    private void invoke(int op) {
        byte mode = ops.modes[op];
        if (mode == RegisterOps.CRASHED) {
            if (crashes.keeps(op)) {
                pending.crash(op);
                anyCrashedSwap |= ops.needs[op] != NONE;
            }
        } else if (mode != RegisterOps.ABSENT) {
            int slot = pending.open(op);
            if (pending.give[slot] == NONE) {
                for (int i = 0; i < current.size(); i++) {
                    if (current.get(i).state == pending.need[slot]) {
                        place(current.get(i), slot, false);
                    }
                }
            }
        }
    }

    private boolean complete(int op) {
        target = pending.slotOf(op);
        pending.now = ops.deadlines[op];
        int placed = 0;
        while (placed < current.size() && current.get(placed).has(target)) {
            placed++;
        }
        if (placed < current.size() && !advance(ops.modes[op] == RegisterOps.OPTIONAL)) {
            return false;
        }
        int previous = pending.close(target);
        for (int i = 0; i < current.size(); i++) {
            Config config = current.get(i);
            config.clear(target);
            // Covers that differ only by operations that are over then compare as equal.
            config.cover = config.cover == op ? previous : config.cover;
        }
        return true;
    }

    private boolean advance(boolean optional) {
        next.clear();
        partial.clear();
        for (int i = 0; i < current.size(); i++) {
            Config config = current.get(i);
            if (config.has(target) || optional) {
                scratch.copy(config);
                arrive();
            }
            if (!config.has(target)) {
                hide(config);
                explore(config);
            }
        }
        for (int i = 0; i < partial.size(); i++) {
            explore(partial.get(i));
        }
        if (next.size() == 0) {
            return false;
        }
        Frontier spare = current;
        current = next;
        next = spare;
        return true;
    }

    /** Places the completing read or write before the latest write. */
    private void hide(Config config) {
        int need = pending.need[target];
        int give = pending.give[target];
        if (pending.op[target] <= config.cover && (need == NONE || give == NONE)) {
            write(config, give == NONE ? need : give, true);
        }
    }

    /** Tries each next operation that could matter before the completing one. */
    private void explore(Config config) {
        exploration++;
        budget.spend(pending.op.length);
        int need = pending.need[target];
        writeOnce(config, need == NONE ? pending.give[target] : need);
        for (int word = 0; word < pending.words; word++) {
            for (long bits = pending.swaps[word] & ~config.done[word]; bits != 0; bits &= bits - 1) {
                int slot = word << 6 | Long.numberOfTrailingZeros(bits);
                int from = pending.need[slot];
                writeOnce(config, from);
                if (from == config.state && urgentSwap(config, from, pending.give[slot]) == slot) {
                    scratch.copy(config);
                    place(scratch, slot, false);
                    become(pending.give[slot]);
                }
            }
        }
        if (anyCrashedSwap) {
            exploreCrashedSwaps(config);
        }
    }

    private int urgentSwap(Config config, int from, int to) {
        return pending.mostUrgent(pending.swaps, from, to, pending.newest, config);
    }

    /**
     * Tries the crashed compare-and-sets that lead, directly or through others, to a value that a pending operation
     * needs. Any other would be followed by a write, and an order is legal without it.
     */
    private void exploreCrashedSwaps(Config config) {
        for (int word = 0; word < pending.words; word++) {
            long needy = pending.reads[word] | pending.swaps[word];
            for (long bits = needy & ~config.done[word]; bits != 0; bits &= bits - 1) {
                toTrace.add(pending.need[word << 6 | Long.numberOfTrailingZeros(bits)]);
            }
        }
        while (toTrace.size() > 0) {
            int value = toTrace.removeLast();
            Kind first = crashes.swapTo(value);
            if (first == null || traced[value] == exploration) {
                continue;
            }
            traced[value] = exploration;
            Kind write = crashes.writeOf(value);
            // A write that is not counted can stand in for any number of these, so none of them is needed.
            if (write != null && !write.counted && isLeft(config, write, pending.newest)) {
                continue;
            }
            for (Kind swap = first; swap != null; swap = swap.sibling) {
                budget.spend(1);
                if (isUsable(config, swap, pending.newest)) {
                    toTrace.add(swap.need);
                    writeOnce(config, swap.need);
                    if (swap.need == config.state && urgentSwap(config, swap.need, value) == NONE) {
                        scratch.copy(config);
                        use(swap, pending.newest, false);
                        become(value);
                    }
                }
            }
        }
    }

    private void writeOnce(Config config, int value) {
        if (written[value] != exploration) {
            written[value] = exploration;
            write(config, value, false);
        }
    }

    /** Places a write of the value, if there is one to be had. */
    private void write(Config config, int value, boolean hidden) {
        int upTo = hidden ? config.cover : pending.newest;
        int slot = pending.mostUrgent(pending.writes, NONE, value, upTo, config);
        if (slot != NONE) {
            scratch.copy(config);
            place(scratch, slot, hidden);
        } else {
            Kind kind = crashes.writeOf(value);
            if (kind == null || !isUsable(config, kind, upTo)) {
                return;
            }
            scratch.copy(config);
            use(kind, upTo, hidden);
        }
        if (hidden) {
            placeReads(value, upTo, true);
            arrive();
        } else {
            scratch.cover = upTo;
            become(value);
        }
    }

    private static boolean isLeft(Config config, Kind kind, int upTo) {
        int used = config.usage.of(kind);
        return used < kind.ops.size() && kind.ops.get(used) <= upTo;
    }

    private static boolean isUsable(Config config, Kind kind, int upTo) {
        return kind.counted ? isLeft(config, kind, upTo) : kind.ops.get(0) <= upTo;
    }

    private void use(Kind kind, int upTo, boolean hidden) {
        if (!isLeft(scratch, kind, upTo)) {
            scratch.usage = scratch.usage.overdrawn(kind);
            return;
        }
        if (keepOrder) {
            scratch.trail = new Trail(kind.ops.get(scratch.usage.of(kind)), hidden, scratch.trail);
        }
        scratch.usage = scratch.usage.plus(kind, pending.now);
    }

    private void become(int value) {
        scratch.state = value;
        placeReads(value, pending.newest, false);
        if (scratch.has(target)) {
            arrive();
        } else {
            partial.enqueue(scratch);
        }
    }

    /** The completing operation is settled, so it plays no part in telling configurations apart. */
    private void arrive() {
        scratch.clear(target);
        next.add(scratch);
    }

    private void placeReads(int value, int upTo, boolean hidden) {
        for (int word = 0; word < pending.words; word++) {
            for (long bits = pending.reads[word] & ~scratch.done[word]; bits != 0; bits &= bits - 1) {
                int slot = word << 6 | Long.numberOfTrailingZeros(bits);
                if (pending.need[slot] == value && pending.op[slot] <= upTo) {
                    place(scratch, slot, hidden);
                }
            }
        }
    }

    private void place(Config config, int slot, boolean hidden) {
        config.set(slot);
        if (keepOrder) {
            config.trail = new Trail(pending.op[slot], hidden, config.trail);
        }
    }
}
