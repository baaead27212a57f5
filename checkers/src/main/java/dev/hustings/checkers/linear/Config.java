package dev.hustings.checkers.linear;

import org.jspecify.annotations.Nullable;

/** One way in which a register's history so far may have gone. Mutable, since a sweep reuses a few of them. */
final class Config {
    int state = RegisterOps.INITIAL;

    /** Operations up to this one were invoked before the latest write took effect, so they can hide before it. */
    int cover = RegisterOps.NONE;

    /** By slot, the pending operations that have taken effect. */
    final long[] done;

    Usage usage = Usage.NOTHING;

    /** Kept only if the order is wanted. */
    @Nullable
    Trail trail;

    Config(int words) {
        done = new long[words];
    }

    void copy(Config other) {
        state = other.state;
        cover = other.cover;
        usage = other.usage;
        trail = other.trail;
        done[0] = other.done[0];
        for (int word = 1; word < done.length; word++) {
            done[word] = other.done[word];
        }
    }

    boolean has(int slot) {
        return (done[slot >> 6] & 1L << slot) != 0;
    }

    void set(int slot) {
        done[slot >> 6] |= 1L << slot;
    }

    void clear(int slot) {
        done[slot >> 6] &= ~(1L << slot);
    }
}
