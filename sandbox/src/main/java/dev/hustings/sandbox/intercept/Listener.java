package dev.hustings.sandbox.intercept;

import java.util.function.Consumer;

/** The supervisor's end of one filter. One thread serves it; any thread may answer a call. */
final class Listener {
    private static final long RECEIVE = 0xc0502100L;
    private static final long SEND = 0xc0182101L;
    private static final long ID_VALID = 0x40082102L;
    private static final long ADD_FD = 0x40182103L;
    private static final long SET_FLAGS = 0x40082104L;
    private static final int SYNC_WAKE_UP = 1;
    private static final int CONTINUE = 1;
    private static final int POLL = 7;
    private static final int POLLIN = 1;
    private static final int POLLHUP = 16;
    private static final byte[] BLANK = new byte[80];

    private final Linux.Buffer in = new Linux.Buffer(BLANK.length + 8);
    private final Linux.Buffer out = new Linux.Buffer(24);
    private int fd;

    Listener(int fd) {
        this.fd = fd;
        // From Linux 6.6, caller and supervisor can take turns on one core, which is several times faster.
        Linux.ioctl(fd, SET_FLAGS, SYNC_WAKE_UP);
    }

    /** Closes a listener that has no callers, and fails if the kernel could not have given one a descriptor. */
    static void probe(int fd) {
        Listener listener = new Listener(fd);
        long result = listener.give(0, fd);
        listener.close();
        Linux.check(result == -Linux.ENOENT ? 0 : result, "pass a descriptor through seccomp");
    }

    /** Hands each call to {@code handler}, which must see that it is answered, until no thread has the filter. */
    void serve(Consumer<Call> handler) {
        try {
            in.bytes.putInt(BLANK.length, fd).putShort(BLANK.length + 4, (short) POLLIN);
            while (true) {
                Linux.check(Linux.call(POLL, in.address + BLANK.length, 1, -1, 0, 0), "wait for a system call");
                short events = in.bytes.getShort(BLANK.length + 6);
                if ((events & POLLHUP) != 0) {
                    return;
                }
                in.bytes.put(0, BLANK);
                // Receiving fails if a signal has just taken the caller away.
                if ((events & POLLIN) != 0 && Linux.ioctl(fd, RECEIVE, in.address) == 0) {
                    handler.accept(new Call(this, in.bytes));
                }
            }
        } finally {
            close();
        }
    }

    synchronized void proceed(long id) {
        send(SEND, id, 0, (long) CONTINUE << 32);
    }

    synchronized void answer(long id, long result) {
        send(SEND, id, Math.max(result, 0), Math.min(result, 0) & 0xffffffffL);
    }

    synchronized boolean isWaiting(long id) {
        return send(ID_VALID, id, 0, 0) == 0;
    }

    /** Copies a descriptor into the caller, and returns its number there. */
    synchronized long give(long id, int descriptor) {
        return send(ADD_FD, id, (long) descriptor << 32, (long) Linux.O_CLOEXEC << 32);
    }

    private long send(long request, long id, long second, long third) {
        out.bytes.putLong(0, id).putLong(8, second).putLong(16, third);
        return Linux.ioctl(fd, request, out.address);
    }

    private synchronized void close() {
        Linux.close(fd);
        fd = -1; // a slow sync may still be answered, and must not reach whatever takes the number
    }
}
