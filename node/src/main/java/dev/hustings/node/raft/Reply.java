package dev.hustings.node.raft;

/** How a request ended. */
public sealed interface Reply {
    record Value(String value) implements Reply {}

    record Absent() implements Reply {}

    record Written() implements Reply {}

    /** A compare-and-set found something else, and changed nothing. */
    record Mismatch() implements Reply {}

    /** The request had no effect and never will: ask this node instead. */
    record Redirect(String leader) implements Reply {}

    /** The request had no effect and never will. */
    record Refused(String reason) implements Reply {}

    /** The write may take effect, now or at any later time, or never. */
    record Unknown(String reason) implements Reply {}
}
