package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A system call whose thread is stopped until it gets an answer, or dies. */
final class Call {
    final Trap trap;
    final int thread;
    private final Listener listener;
    private final long id;
    private final long[] arguments = new long[6];

    Call(Listener listener, ByteBuffer notification) {
        this.listener = listener;
        id = notification.getLong(0);
        thread = notification.getInt(8);
        trap = Trap.of(notification.getInt(16));
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = notification.getLong(32 + 8 * i);
        }
    }

    long argument(int index) {
        return arguments[index];
    }

    /** The path of an entry of the caller's folder in /proc. */
    String proc(String entry) {
        return "/proc/" + thread + "/" + entry;
    }

    /** Reads the caller's memory. */
    ByteBuffer read(long address, int length) throws IOException {
        try (Memory memory = new Memory(thread)) {
            return memory.read(address, length);
        }
    }

    /** Lets the kernel carry out the call. */
    void proceed() {
        listener.proceed(id);
    }

    /** Ends the call with this result, or negative error number, without the kernel seeing it. */
    void answer(long result) {
        listener.answer(id, result);
    }

    /** Ends the call with a copy of the descriptor. */
    void answerWithDescriptor(int fd) {
        answer(listener.give(id, fd));
    }

    boolean isWaiting() {
        return listener.isWaiting(id);
    }
}
