package dev.hustings.sandbox.intercept;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * What a call is about to do to a file.
 *
 * @param truncates whether it may leave the file shorter
 * @param synchronous whether it is on the disk once the call returns
 */
record Change(long offset, long length, boolean truncates, boolean synchronous) {
    static final int O_DSYNC = 0x1000; // O_SYNC has this bit too
    private static final int O_APPEND = 0x400;
    private static final int RWF_DSYNC_OR_SYNC = 2 | 4;
    private static final int RWF_APPEND = 16;
    private static final int FALLOC_PUNCH_OR_ZERO = 0x02 | 0x10 | 0x80;
    private static final int FALLOC_COLLAPSE_OR_INSERT = 0x08 | 0x20;
    private static final int IOV_MAX = 1024;

    Change {
        // The kernel refuses a negative number, or reads it as very large.
        offset = offset < 0 ? Long.MAX_VALUE : offset;
        length = length < 0 ? Long.MAX_VALUE : length;
    }

    static Change truncation(long from, long to, boolean synchronous) {
        return new Change(to, Math.max(0, from - to), true, synchronous);
    }

    /** Decodes a call that changes the file that {@code fd} refers to, which now has {@code size} bytes. */
    static Change of(Call call, int fd, long size) throws IOException {
        String[] info; // pos: N flags: OCTAL ...
        try (InputStream in = new FileInputStream(call.proc("fdinfo/" + fd))) {
            info = new String(in.readNBytes(64), StandardCharsets.ISO_8859_1)
                    .replace('\n', '\t')
                    .split("\t", 5);
        }
        long position = Long.parseLong(info[1]);
        long flags = Long.parseLong(info[3], 8);
        long callFlags = call.trap == Trap.PWRITEV2 ? call.argument(5) : 0;
        boolean synchronous = (flags & O_DSYNC) != 0 || (callFlags & RWF_DSYNC_OR_SYNC) != 0;
        if (call.trap == Trap.FTRUNCATE) {
            return truncation(size, call.argument(1), synchronous);
        } else if (call.trap == Trap.FALLOCATE) {
            long mode = call.argument(1);
            return (mode & FALLOC_COLLAPSE_OR_INSERT) != 0
                    ? truncation(size, call.argument(2), synchronous)
                    : new Change(
                            call.argument(2),
                            (mode & FALLOC_PUNCH_OR_ZERO) != 0 ? call.argument(3) : 0,
                            false,
                            synchronous);
        }
        boolean appends = (flags & O_APPEND) != 0 || (callFlags & RWF_APPEND) != 0;
        return new Change(appends ? size : offset(call, position), length(call), false, synchronous);
    }

    private static long offset(Call call, long position) throws IOException {
        long given = call.argument(3);
        return switch (call.trap) {
            case PWRITE, PWRITEV, PWRITEV2 -> given == -1 ? position : given;
            case SPLICE, COPY_FILE_RANGE ->
                given == 0 ? position : call.read(given, 8).getLong();
            default -> position;
        };
    }

    private static long length(Call call) throws IOException {
        return switch (call.trap) {
            case WRITEV, PWRITEV, PWRITEV2 -> {
                ByteBuffer parts = call.read(call.argument(1), 16 * (int) Math.min(call.argument(2) & 0xffff, IOV_MAX));
                long sum = 0;
                for (int at = 8; at < parts.limit(); at += 16) {
                    sum += parts.getLong(at);
                }
                yield sum;
            }
            case SENDFILE -> call.argument(3);
            case SPLICE, COPY_FILE_RANGE -> call.argument(4);
            default -> call.argument(2);
        };
    }
}
