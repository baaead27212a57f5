package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.linux.Child;
import dev.hustings.sandbox.linux.Output;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A program running in its process tree, with a thread that reads its output and another that waits for it. */
final class Program {
    private static final long POLL_NANOS = 2_000_000;

    /** Takes a program's output, on one thread. */
    interface Sink {
        void write(byte[] bytes, int count);

        default void end() {}
    }

    private final ProcessTree tree;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();

    Program(ProcessTree tree, Child child, Sink sink) {
        this.tree = tree;
        new Thread(() -> exitCode.complete(child.reap()), "waiter").start();
        new Thread(() -> drain(child.output(), sink), "output").start();
    }

    private void drain(Output output, Sink sink) {
        try (output) {
            byte[] buffer = new byte[8192];
            for (int count; (count = output.read(buffer)) > 0; ) {
                sink.write(buffer, count);
            }
        }
        sink.end();
        drained.complete(true);
    }

    ProcessTree tree() {
        return tree;
    }

    /** Waits for the first process to end. */
    int exitCode() {
        return exitCode.join();
    }

    /** Waits for the first process to end, and with {@code all} for the rest too. False if the time ran out. */
    boolean awaitEnd(boolean all, Duration timeout) {
        long start = System.nanoTime();
        while (!exitCode.isDone() || (all && !tree.processes().isEmpty())) {
            if (System.nanoTime() - start >= timeout.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }

    /** Kills what is left, and waits until the sink has had all the output. Call it once. */
    void destroy() {
        tree.destroy();
        drained.join();
    }
}
