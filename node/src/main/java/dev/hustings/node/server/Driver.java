package dev.hustings.node.server;

import dev.hustings.node.raft.Clock;
import dev.hustings.node.raft.Raft;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls the core as it asks to be called, on the event loop. A flush is a task, and tasks run after the loop has read
 * what is waiting, so all that arrives during one sync shares the next.
 */
final class Driver {
    private final Raft raft;
    private final Clock clock;
    private final EventLoop loop;
    private final CompletableFuture<Throwable> failure;

    private boolean flushQueued;
    private @Nullable Future<?> timer;
    private long timerAt;

    Driver(Raft raft, Clock clock, EventLoop loop, CompletableFuture<Throwable> failure) {
        this.raft = raft;
        this.clock = clock;
        this.loop = loop;
        this.failure = failure;
    }

    /** Gives the core some input, and sees that it is flushed. */
    void call(Consumer<Raft> input) {
        unlessFailed(() -> input.accept(raft));
        if (!flushQueued) {
            flushQueued = true;
            loop.execute(() -> unlessFailed(this::flush));
        }
    }

    private void flush() {
        flushQueued = false;
        raft.flush();
        // Each heartbeat moves the deadline. A timer that is too early is harmless, so only a late one is replaced.
        long delay = raft.deadline() - clock.nanos();
        long at = System.nanoTime() + delay;
        if (timer == null || at - timerAt < 0) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerAt = at;
            timer = loop.schedule(this::onTimer, delay, TimeUnit.NANOSECONDS);
        }
    }

    private void onTimer() {
        timer = null;
        call(Raft::tick);
    }

    /** Netty would log a failure and carry on, with a core whose memory and disk may disagree. */
    private void unlessFailed(Runnable work) {
        try {
            if (!failure.isDone()) {
                work.run();
            }
        } catch (Throwable e) {
            failure.complete(e);
        }
    }
}
