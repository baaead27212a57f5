package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What the kernel knows of a regular file or a folder.
 *
 * @param changedNanos when its contents, name or attributes last changed
 */
record Stat(Id id, boolean regular, int links, long size, long changedNanos) {
    private static final int STATX = 332;
    private static final int BASIC_STATS_AND_BIRTH = 0xfff;

    /** A file under any of its names. The time of birth tells apart files that had the same inode in turn. */
    record Id(long device, long inode, long bornNanos) {
        // A record's own methods take tens of milliseconds to link, during which a node would wait.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Id id && inode == id.inode && device == id.device && bornNanos == id.bornNanos;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(inode);
        }
    }

    /** Null if the path leads to nothing, or to a socket, a pipe or the like. */
    static @Nullable Stat of(String path) throws IOException {
        Linux.Buffer buffer = Linux.scratch();
        long result = Linux.call(STATX, Linux.AT_FDCWD, Linux.path(path), 0, BASIC_STATS_AND_BIRTH, buffer.address);
        if (result == -Linux.ENOENT) {
            return null;
        } else if (result < 0) {
            throw new IOException("cannot examine " + path + " (error " + -result + ")");
        }
        ByteBuffer fields = buffer.bytes;
        int type = (fields.getShort(28) >> 12) & 15;
        if (type != 8 && type != 4) { // S_IFREG, S_IFDIR
            return null;
        }
        Id id = new Id(fields.getLong(136), fields.getLong(32), nanos(fields, 80));
        return new Stat(id, type == 8, fields.getInt(16), fields.getLong(40), nanos(fields, 96));
    }

    private static long nanos(ByteBuffer fields, int at) {
        return fields.getLong(at) * 1_000_000_000 + fields.getInt(at + 8);
    }
}
