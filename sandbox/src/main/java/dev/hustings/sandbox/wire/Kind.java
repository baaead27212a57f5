package dev.hustings.sandbox.wire;

/** What a message is. Its fields are the arguments of the method of the same name, in order. */
public enum Kind {
    // Calls, from the owner. Each starts with a number, which the answer repeats.
    OPEN,
    START,
    KILL,
    STOP,
    POWER_OFF,
    PAUSE,
    RESUME,
    SET_NETWORK,
    PACKET_COUNTS,
    SET_CLOCK,
    SET_SYNC,
    EXEC,

    // Answers.
    RETURNED,
    THREW,

    // News for the listener.
    LINE,
    PORTS,
    EXITED,
    STARVED,
    FAILED,

    // From an agent in another network: the owner is to start, or to stop, serving a node's port.
    SERVE
}
