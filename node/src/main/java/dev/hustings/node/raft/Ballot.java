package dev.hustings.node.raft;

import org.jspecify.annotations.Nullable;

/** The latest term a node has seen, and its vote in that term: Figure 2's currentTerm and votedFor. */
public record Ballot(long term, @Nullable String votedFor) {
    public static final Ballot FIRST = new Ballot(0, null);
}
