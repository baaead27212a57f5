package dev.hustings.harness.record;

import dev.hustings.history.Event.Mark.Turn;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A run's background work. A chore that throws breaks the run, so no failure goes unseen. */
public final class Chores implements AutoCloseable {
    private final Recorder recorder;
    private final ScheduledThreadPoolExecutor pool =
            new ScheduledThreadPoolExecutor(3, work -> daemon("chores", work), new ThreadPoolExecutor.DiscardPolicy());

    public Chores(Recorder recorder) {
        this.recorder = recorder;
    }

    /** A thread, not yet started, that cannot keep the JVM alive. */
    public static Thread daemon(String name, Runnable work) {
        var thread = new Thread(work, "hustings-" + name);
        thread.setDaemon(true);
        return thread;
    }

    public void after(Duration delay, Runnable chore) {
        var unused = pool.schedule(guarded(chore), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Repeats until the run ends. */
    public void every(Duration interval, Runnable chore) {
        var unused = everyUntilCancelled(interval, chore);
    }

    public Future<?> everyUntilCancelled(Duration interval, Runnable chore) {
        return pool.scheduleWithFixedDelay(
                guarded(chore), interval.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    public Runnable guarded(Runnable chore) {
        return () -> {
            try {
                chore.run();
            } catch (Stopped e) {
                // The run is over, and so is the chore.
            } catch (RuntimeException | Error e) {
                if (!pool.isShutdown()) {
                    recorder.stop(new Stopped(Turn.BROKE, e.toString()));
                }
            }
        };
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
