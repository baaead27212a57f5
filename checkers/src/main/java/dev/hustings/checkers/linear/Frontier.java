package dev.hustings.checkers.linear;

import java.util.Arrays;

/** A set of configurations, none of which dominated another when it was added. It owns them, and reuses them. */
final class Frontier {
    private static final int BYTES_PER_CONFIG = 400;

    private final Pending pending;
    private final Budget budget;
    private Config[] configs = new Config[0];
    private int size;

    Frontier(Pending pending, Budget budget) {
        this.pending = pending;
        this.budget = budget;
    }

    int size() {
        return size;
    }

    Config get(int index) {
        return configs[index];
    }

    void clear() {
        size = 0;
    }

    /** Adds a copy unless something here dominates it, and drops what it dominates. */
    void add(Config config) {
        budget.spend(size + 1);
        for (int i = size - 1; i >= 0; i--) {
            Config other = configs[i];
            if (other.state != config.state) {
                continue;
            }
            if (pending.dominates(other, config)) {
                return;
            }
            if (pending.dominates(config, other)) {
                configs[i] = configs[--size];
                configs[size] = other;
            }
        }
        append(config);
    }

    /** Adds a copy at the end unless something here dominates it. Nothing moves, so this can serve as a queue. */
    void enqueue(Config config) {
        budget.spend(size + 1);
        for (int i = size - 1; i >= 0; i--) {
            if (pending.dominates(configs[i], config)) {
                return;
            }
        }
        append(config);
    }

    private void append(Config config) {
        if (size == configs.length) {
            grow();
        }
        configs[size++].copy(config);
    }

    private void grow() {
        int capacity = Math.max(4, size * 2);
        budget.hold(capacity * (BYTES_PER_CONFIG + 24L * pending.words));
        configs = Arrays.copyOf(configs, capacity);
        for (int i = size; i < capacity; i++) {
            configs[i] = new Config(pending.words);
        }
    }
}
