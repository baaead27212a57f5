package dev.hustings.node.raft;

/** Nanoseconds since some fixed moment. Raft needs time for liveness only, never for safety (section 5.6). */
@FunctionalInterface
public interface Clock {
    long nanos();
}
