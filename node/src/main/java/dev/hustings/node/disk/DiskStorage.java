package dev.hustings.node.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.node.codec.EntryCodec;
import dev.hustings.node.raft.Ballot;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Storage;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A node's data folder. In {@code ballots.wal} the last record holds. In {@code entries.wal} each record replaces the
 * log from some index on, so even a truncation is an append, and no synced byte is ever written again.
 */
public final class DiskStorage implements Storage, Closeable {
    private final RecordFile ballots;
    private final RecordFile entries;
    private final List<Entry> recoveredEntries = new ArrayList<>();
    private Ballot recoveredBallot = Ballot.FIRST;

    private DiskStorage(Path folder) throws IOException {
        ballots = new RecordFile(folder.resolve("ballots.wal"));
        entries = new RecordFile(folder.resolve("entries.wal"));
    }

    /** Opens or creates the folder. Fails if a file is corrupt, or if another process is using it. */
    public static DiskStorage open(Path folder) throws IOException {
        createDurably(folder.toAbsolutePath());
        DiskStorage storage = new DiskStorage(folder);
        try {
            if (!storage.ballots.tryLock()) {
                throw new IOException(folder + " is in use by another node");
            }
            storage.ballots.recover(storage::recoverBallot);
            storage.entries.recover(storage::recoverEntries);
            syncFolder(folder);
            return storage;
        } catch (IOException e) {
            storage.close();
            throw e;
        }
    }

    private static void createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createDurably(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Syncing a file does not save its name. */
    private static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private void recoverBallot(ByteBuf record) {
        recoveredBallot = new Ballot(record.readLong(), record.isReadable() ? record.toString(UTF_8) : null);
    }

    private void recoverEntries(ByteBuf record) {
        recoveredEntries
                .subList((int) record.readLong() - 1, recoveredEntries.size())
                .clear();
        recoveredEntries.addAll(EntryCodec.read(record));
    }

    @Override
    public Saved load() {
        return new Saved(recoveredBallot, recoveredEntries);
    }

    @Override
    public void writeBallot(Ballot ballot) {
        ByteBuf record = Unpooled.buffer().writeLong(ballot.term());
        if (ballot.votedFor() != null) {
            record.writeCharSequence(ballot.votedFor(), UTF_8);
        }
        ballots.append(record);
    }

    @Override
    public void syncBallot() {
        ballots.sync();
    }

    @Override
    public void writeEntries(long firstIndex, List<Entry> written) {
        ByteBuf record = Unpooled.buffer().writeLong(firstIndex);
        EntryCodec.write(written, record);
        entries.append(record);
    }

    @Override
    public void syncEntries() {
        entries.sync();
    }

    @Override
    public void close() throws IOException {
        try (ballots) {
            entries.close();
        }
    }
}
