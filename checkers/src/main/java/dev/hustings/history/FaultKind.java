package dev.hustings.history;

/** The kinds of fault that a scenario can ask for. */
public enum FaultKind {
    PARTITION,
    KILL,
    PAUSE,
    CLOCK,
    PACKET,
    POWER_LOSS
}
