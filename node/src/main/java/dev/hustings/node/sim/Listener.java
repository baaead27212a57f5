package dev.hustings.node.sim;

import dev.hustings.node.raft.Role;

/**
 * Hears what real nodes would log, at {@link Simulation#nowNanos}. It is called in the middle of a node's work: to
 * kill or pause that node in reaction, use {@link Simulation#after}.
 */
public interface Listener {
    default void became(String node, Role role, long term) {}

    default void voted(String node, String candidate, long term) {}
}
