package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** One node's disk: tells its undo log and its sync faults what each trapped call means, and answers the call. */
final class Disk {
    private static final int O_PATH = 0x200000;
    private static final int CHUNK = 256;

    final UndoLog log;
    final SyncFaults faults = new SyncFaults();

    Disk(Path folder) throws IOException {
        log = new UndoLog(folder);
    }

    void handle(Call call) {
        try {
            switch (call.trap) {
                case FSYNC, FDATASYNC, SYNC_FILE_RANGE -> syncFile(call);
                case MSYNC -> syncMappings(call);
                case SYNC, SYNCFS -> sync(call, true, () -> log.forget(id -> true));
                case IO_SETUP, IO_URING_SETUP -> {
                    log.keepEverything(); // these queue syncs that no filter sees
                    call.proceed();
                }
                case OPEN, CREAT, TRUNCATE, OPENAT, OPENAT2 -> {
                    truncateByName(call);
                    call.proceed();
                }
                case SPLICE, COPY_FILE_RANGE -> change(call, (int) call.argument(2));
                default -> change(call, (int) call.argument(0));
            }
        } catch (IOException | RuntimeException doubt) {
            // Usually the caller was killed. If not, this may have been a sync of anything.
            if (call.isWaiting()) {
                log.keepEverything();
                call.proceed();
            }
        }
    }

    private void change(Call call, int fd) throws IOException {
        String link = call.proc("fd/" + fd);
        Stat stat = Stat.of(link);
        if (stat == null || !stat.regular()) {
            call.proceed();
            return;
        }
        Change change = Change.of(call, fd, stat.size());
        if (change.synchronous()) {
            sync(call, log.covers(link), () -> log.keepAlways(stat.id()));
        } else {
            log.before(change, link, stat);
            call.proceed();
        }
    }

    private void syncFile(Call call) throws IOException {
        String link = call.proc("fd/" + (int) call.argument(0));
        Stat stat = Stat.of(link);
        if (stat == null) {
            call.proceed();
        } else {
            sync(call, log.covers(link), () -> log.forget(stat.id()));
        }
    }

    private void syncMappings(Call call) throws IOException {
        long start = call.argument(0);
        Set<Long> inodes = new HashSet<>();
        boolean covered = false;
        for (String line : new String(Files.readAllBytes(Path.of(call.proc("maps"))), StandardCharsets.UTF_8)
                .lines()
                .toList()) {
            String[] fields = line.split("[ ]+", 6); // from-to permissions offset device inode path
            int dash = line.indexOf('-');
            if (Long.parseUnsignedLong(fields[0].substring(0, dash), 16) < start + call.argument(1)
                    && Long.parseUnsignedLong(fields[0].substring(dash + 1), 16) > start) {
                inodes.add(Long.parseUnsignedLong(fields[4]));
                covered |= fields.length > 5 && log.covers(Path.of(fields[5]));
            }
        }
        // By inode alone, because some file systems give a mapping another device than its file.
        sync(call, covered, () -> log.forget(id -> inodes.contains(id.inode())));
    }

    private void sync(Call call, boolean onNodesDisk, Runnable starting) {
        if (onNodesDisk && faults.active()) {
            faults.apply(call, starting);
        } else {
            starting.run();
            call.proceed();
        }
    }

    private void truncateByName(Call call) {
        boolean relative = call.trap == Trap.OPENAT || call.trap == Trap.OPENAT2;
        int folder = relative ? (int) call.argument(0) : Linux.AT_FDCWD;
        int fd = -1;
        try {
            long flags =
                    switch (call.trap) {
                        case OPEN -> call.argument(1);
                        case OPENAT -> call.argument(2);
                        case OPENAT2 -> call.read(call.argument(2), 8).getLong();
                        default -> Trap.O_TRUNC;
                    };
            if ((flags & Trap.O_TRUNC) == 0) {
                return;
            }
            String name = readName(call, call.argument(relative ? 1 : 0));
            String base = name.startsWith("/") ? "root" : folder == Linux.AT_FDCWD ? "cwd" : "fd/" + folder;
            fd = Linux.open(call.proc(base) + "/" + name, O_PATH);
            Stat stat = fd < 0 ? null : Stat.of(Linux.link(fd));
            if (stat != null && stat.regular()) {
                long size = call.trap == Trap.TRUNCATE ? call.argument(1) : 0;
                log.before(Change.truncation(stat.size(), size, (flags & Change.O_DSYNC) != 0), Linux.link(fd), stat);
            }
        } catch (IOException badAddress) {
            // The kernel refuses the call too.
        } finally {
            Linux.close(fd);
        }
    }

    /** Reads in aligned chunks, so as not to stray into a page that is not there. */
    private static String readName(Call call, long address) throws IOException {
        StringBuilder name = new StringBuilder();
        while (name.length() < Linux.PAGE) {
            long at = address + name.length();
            ByteBuffer chunk = call.read(at, CHUNK - (int) (at & (CHUNK - 1)));
            name.append(StandardCharsets.ISO_8859_1.decode(chunk));
            int end = name.indexOf("\0");
            if (end >= 0) {
                return name.substring(0, end);
            }
        }
        throw new IOException("the name is too long");
    }
}
