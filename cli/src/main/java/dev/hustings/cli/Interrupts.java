package dev.hustings.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Turns Ctrl-C and SIGTERM into an early end of the work, which is then checked and reported as usual. */
final class Interrupts {
    private static final long PATIENCE_SECONDS = 120;
    private static final CompletableFuture<Integer> CODE = new CompletableFuture<>();

    private static volatile boolean happened;

    private Interrupts() {}

    static <T> T during(Supplier<T> work, Runnable interrupt) {
        var hook = new Thread(() -> {
            happened = true;
            interrupt.run();
            Runtime.getRuntime()
                    .halt(CODE.completeOnTimeout(Exit.BROKEN, PATIENCE_SECONDS, TimeUnit.SECONDS)
                            .join());
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.get();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The hook is running, and waits for the exit code.
            }
        }
    }

    /** Whether the user has asked to stop, so that nothing more should begin. */
    static boolean happened() {
        return happened;
    }

    static void exit(int code) {
        CODE.complete(code);
        System.exit(code);
    }
}
