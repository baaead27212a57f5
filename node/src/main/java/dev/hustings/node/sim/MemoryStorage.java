package dev.hustings.node.sim;

import dev.hustings.node.raft.Ballot;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Storage;
import java.util.ArrayList;
import java.util.List;

/** A disk in memory that knows what has been synced. */
public final class MemoryStorage implements Storage {
    private final List<Entry> syncedEntries = new ArrayList<>();
    private final List<Runnable> unsyncedWrites = new ArrayList<>();
    private Ballot syncedBallot = Ballot.FIRST;
    private Ballot writtenBallot = Ballot.FIRST;

    /** Forgets all that was written but not synced. */
    public void losePower() {
        writtenBallot = syncedBallot;
        unsyncedWrites.clear();
    }

    /** What a power loss would leave now. */
    public Saved synced() {
        return new Saved(syncedBallot, List.copyOf(syncedEntries));
    }

    @Override
    public Saved load() {
        syncBallot();
        syncEntries();
        return synced();
    }

    @Override
    public void writeBallot(Ballot ballot) {
        writtenBallot = ballot;
    }

    @Override
    public void syncBallot() {
        syncedBallot = writtenBallot;
    }

    @Override
    public void writeEntries(long firstIndex, List<Entry> entries) {
        unsyncedWrites.add(() -> {
            syncedEntries.subList((int) firstIndex - 1, syncedEntries.size()).clear();
            syncedEntries.addAll(entries);
        });
    }

    @Override
    public void syncEntries() {
        unsyncedWrites.forEach(Runnable::run);
        unsyncedWrites.clear();
    }
}
