package dev.hustings.node.raft;

/** What the log carries to every node's state machine. */
public sealed interface Command permits Request.Put, Request.CompareAndSet, Command.NoOp {
    /** Changes nothing, but gives a leader an entry of its own term to commit (section 8). */
    record NoOp() implements Command {}
}
