package dev.hustings.node.bugs;

import dev.hustings.node.raft.Ballot;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Storage;
import java.util.List;

/** Passes everything on to a sound storage, but for what a subclass gets wrong. */
abstract class BadStorage implements Storage {
    private final Storage sound;

    BadStorage(Storage sound) {
        this.sound = sound;
    }

    /** The term is saved, but the vote lives only in memory. */
    static final class VoteNotSaved extends BadStorage {
        VoteNotSaved(Storage sound) {
            super(sound);
        }

        @Override
        public void writeBallot(Ballot ballot) {
            super.writeBallot(new Ballot(ballot.term(), null));
        }
    }

    /** The log is synced with care. The little file with the term and the vote is only written. */
    static final class VoteNotSynced extends BadStorage {
        VoteNotSynced(Storage sound) {
            super(sound);
        }

        @Override
        public void syncBallot() {}
    }

    @Override
    public Saved load() {
        return sound.load();
    }

    @Override
    public void writeBallot(Ballot ballot) {
        sound.writeBallot(ballot);
    }

    @Override
    public void syncBallot() {
        sound.syncBallot();
    }

    @Override
    public void writeEntries(long firstIndex, List<Entry> entries) {
        sound.writeEntries(firstIndex, entries);
    }

    @Override
    public void syncEntries() {
        sound.syncEntries();
    }
}
