package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file that has changed since its last sync, and what it held then. It is kept open, so renames do not matter. */
final class DirtyFile implements AutoCloseable {
    private static final int BLOCK = 4096;
    private static final int PREAD = 17;
    private static final byte[] ZEROS = new byte[BLOCK];

    private final int fd;
    private final long syncedSize;
    private final Map<Long, byte[]> syncedBlocks = new HashMap<>();
    private long bytesChanged;
    private boolean truncated;
    private @Nullable Stat whenNodeStopped;

    DirtyFile(String path, Stat expected) throws IOException {
        // Not for writing, or the node could not execute a file that it has just written.
        fd = Linux.open(path, Linux.O_NONBLOCK);
        Stat opened = fd < 0 ? null : Stat.of(link());
        if (opened == null || !opened.id().equals(expected.id())) {
            close();
            throw new IOException("cannot hold " + path + " open");
        }
        syncedSize = opened.size();
    }

    String link() {
        return Linux.link(fd);
    }

    long savedBytes() {
        return (long) syncedBlocks.size() * BLOCK;
    }

    /** At most how much {@link #save} would add to {@link #savedBytes}, give or take a block at each end. */
    long cost(Change change) {
        // A truncation also cuts whatever the file has gained since its length was worked out.
        long rest = Math.max(0, syncedSize - change.offset());
        return change.truncates() ? rest : Math.min(change.length(), rest);
    }

    /** Keeps the synced bytes that the change is about to destroy. */
    void save(Change change) throws IOException {
        truncated |= change.truncates();
        bytesChanged += Math.min(change.length(), Integer.MAX_VALUE);
        long end = change.offset() + cost(change);
        for (long at = change.offset() & -BLOCK; at < end && end > change.offset(); at += BLOCK) {
            if (!syncedBlocks.containsKey(at)) {
                syncedBlocks.put(at, read(at));
            }
        }
    }

    private byte[] read(long at) throws IOException {
        Linux.Buffer buffer = Linux.scratch();
        long length = Linux.call(PREAD, fd, buffer.address, Math.min(BLOCK, syncedSize - at), at, 0);
        if (length < 0) {
            throw new IOException("cannot read " + link() + " (error " + -length + ")");
        }
        byte[] block = new byte[(int) length];
        buffer.bytes.get(0, block);
        return Arrays.equals(block, ZEROS) ? ZEROS : block;
    }

    /** Notes the state in which the node left the file. */
    void nodeStopped() throws IOException {
        if (whenNodeStopped == null) {
            whenNodeStopped = Stat.of(link());
        }
    }

    /** Whether the file is as the node left it, if the node has stopped since its last change. */
    boolean resume(Stat now) {
        Stat left = whenNodeStopped;
        whenNodeStopped = null;
        return left == null || (left.size() == now.size() && left.changedNanos() == now.changedNanos());
    }

    /** Puts the synced contents back, and returns how many bytes of changes that undid. */
    long restore() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(link(), "rw")) {
            long size = file.length();
            if (size < syncedSize && !truncated) {
                return 0; // cut short from outside
            }
            for (Map.Entry<Long, byte[]> block : syncedBlocks.entrySet()) {
                file.seek(block.getKey());
                file.write(block.getValue());
            }
            file.setLength(syncedSize);
            return Math.min(bytesChanged, Math.max(size, syncedSize));
        }
    }

    @Override
    public void close() {
        Linux.close(fd);
    }
}
