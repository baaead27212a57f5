package dev.hustings.node.raft;

import java.util.List;

/**
 * A node's stable storage. A write survives the process, but only a sync makes it survive a power loss. A method that
 * fails throws, and the node must then stop: after a failed sync nobody knows what the disk holds.
 */
public interface Storage {
    /** What was there when the node started, all of it synced. */
    record Saved(Ballot ballot, List<Entry> entries) {}

    Saved load();

    void writeBallot(Ballot ballot);

    void syncBallot();

    /** Replaces the log from {@code firstIndex} to its end. */
    void writeEntries(long firstIndex, List<Entry> entries);

    void syncEntries();
}
