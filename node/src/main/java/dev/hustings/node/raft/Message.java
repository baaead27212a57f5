package dev.hustings.node.raft;

import java.util.List;

/** What nodes say to each other (Figure 2). Any message may be lost, delayed, repeated or overtaken. */
public sealed interface Message {
    /** The sender's term, except where a record says otherwise. */
    long term();

    record RequestVote(long term, Position last) implements Message {}

    record Vote(long term, boolean granted) implements Message {}

    /** "Would you vote for me?" The term is the one that the sender would stand in. */
    record RequestPreVote(long term, Position last) implements Message {}

    /** A grant carries the term that was asked about. */
    record PreVote(long term, boolean granted) implements Message {}

    /**
     * Entries to store after {@code previous}; with none, a heartbeat.
     *
     * @param round echoed by the answer, which shows the leader how recently it was still followed
     */
    record AppendEntries(long term, Position previous, List<Entry> entries, long commitIndex, long round)
            implements Message {}

    /** The sender's disk agrees with the leader's log up to {@code matchIndex}. */
    record Appended(long term, long matchIndex, long round) implements Message {}

    /**
     * The sender does not have the leader's entry at {@code previousIndex}.
     *
     * @param conflict the first entry of the term that it has there instead or, with term 0, its first free index
     */
    record Rejected(long term, long previousIndex, Position conflict, long round) implements Message {}
}
