package dev.hustings.harness.record;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.checkers.election.Monitor;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.format.HistoryWriter;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run's clock and history. Events are stamped, stored and judged under one lock, so their order is the order of their
 * times. Any thread may call it.
 */
public final class Recorder {
    /** Deadlines pass without an event, so a waiter looks again this often. */
    private static final long SLICE = TimeUnit.MILLISECONDS.toNanos(20);

    /** What an event takes of the heap by the time that it has been checked and reported, with room to spare. */
    private static final long EVENT_BYTES = 256;

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    private final long origin = System.nanoTime();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Condition nodeChanged = lock.newCondition();
    private final Header header;
    private final List<Event> events = new ArrayList<>();
    private final Monitor monitor;
    private final HistoryWriter writer;
    private final List<BiConsumer<Event, ClusterState>> listeners = new ArrayList<>();
    private volatile @Nullable Stopped stopped;
    private boolean writable = true;
    private boolean ended;

    public Recorder(Header header, OutputStream out) {
        this.header = header;
        this.monitor = new Monitor(header);
        this.writer = new HistoryWriter(out, header);
        writer.flush();
    }

    public Header header() {
        return header;
    }

    /** Nanoseconds since the run's start. */
    public long now() {
        return at(System.nanoTime());
    }

    public long at(long nanoTime) {
        return nanoTime - origin;
    }

    /** The listener is called under the lock, and must be quick. */
    public void listen(BiConsumer<Event, ClusterState> listener) {
        locked(() -> listeners.add(listener));
    }

    /** Records the event that the function makes from the time, and returns that time. */
    public long record(LongFunction<Event> stamp) {
        lock.lock();
        try {
            long time = now();
            if (!ended) {
                Event event = stamp.apply(time);
                events.add(event);
                write(() -> writer.write(event));
                monitor.accept(event);
                listeners.forEach(listener -> listener.accept(event, monitor.state()));
                if (events.size() == HEAP / EVENT_BYTES) {
                    stop(
                            Stopped.gaveUp(
                                    "its " + events.size() + " events are all that a heap of " + (HEAP >> 20)
                                            + " MB can check. Lower the rate or the duration, or raise Java's -Xmx (for the command line, in HUSTINGS_JAVA_OPTS)"));
                }
                changed.signalAll();
                if (event instanceof Event.Observation
                        || event instanceof Event.Lifecycle
                        || event instanceof Event.Mark) {
                    nodeChanged.signalAll();
                }
            }
            return time;
        } finally {
            lock.unlock();
        }
    }

    public void mark(Turn turn, String text) {
        record(time -> new Event.Mark(time, turn, text));
    }

    private void write(Runnable io) {
        try {
            if (writable) {
                io.run();
            }
        } catch (UncheckedIOException e) {
            writable = false;
            stop(new Stopped(Turn.BROKE, "the history cannot be written: " + e.getMessage()));
        }
    }

    public void flush() {
        lock.lock();
        try {
            write(writer::flush);
        } finally {
            lock.unlock();
        }
    }

    /** Works something out while no event can be recorded. */
    public <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    public <T> T state(Function<ClusterState, T> question) {
        return locked(() -> question.apply(monitor.state()));
    }

    public <T> T monitor(Function<Monitor, T> question) {
        return locked(() -> question.apply(monitor));
    }

    /** A view of the events, which only code that this recorder calls under its lock may read. */
    public List<Event> events() {
        return Collections.unmodifiableList(events);
    }

    public History snapshot() {
        return locked(() -> new History(header, List.copyOf(events)));
    }

    /**
     * Waits until the look, which is taken under the lock, finds something; empty if the limit passes first.
     *
     * @throws Stopped if the run is stopped
     */
    public <T> Optional<T> await(Duration limit, Supplier<Optional<T>> look) {
        long deadline = System.nanoTime() + limit.toNanos();
        lock.lock();
        try {
            while (true) {
                checkRunning();
                Optional<T> found = look.get();
                long left = deadline - System.nanoTime();
                if (found.isPresent() || left <= 0) {
                    return found;
                }
                var unused = changed.awaitNanos(Math.min(left, SLICE));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Stopped(Turn.INTERRUPTED, "the thread was interrupted");
        } finally {
            lock.unlock();
        }
    }

    public boolean awaitTrue(Duration limit, BooleanSupplier condition) {
        return await(limit, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty())
                .isPresent();
    }

    /** Waits, at most this long, until the answer changes. Only a node's news or a turn of the run can change it. */
    public boolean awaitChange(Duration limit, Function<ClusterState, ?> question) throws InterruptedException {
        lock.lock();
        try {
            Object before = question.apply(monitor.state());
            for (long left = limit.toNanos(); left > 0; ) {
                left = nodeChanged.awaitNanos(left);
                if (!before.equals(question.apply(monitor.state()))) {
                    return true;
                }
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    /** Makes waiters look again, for news that is not an event. */
    public void wake() {
        lock.lock();
        try {
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Ends every wait, now and later. Only the first reason counts, unless the harness then breaks. */
    public void stop(Stopped reason) {
        lock.lock();
        try {
            Stopped earlier = stopped;
            if (earlier == null || (reason.turn() == Turn.BROKE && earlier.turn() != Turn.BROKE && !ended)) {
                stopped = reason;
                if (reason.turn() != null) {
                    mark(reason.turn(), reason.getMessage());
                }
                changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    public Optional<Stopped> stopped() {
        return Optional.ofNullable(stopped);
    }

    /** Why the harness itself failed, if it did. */
    public Optional<String> failure() {
        return stopped().filter(reason -> reason.turn() == Turn.BROKE).map(Stopped::getMessage);
    }

    public void checkRunning() {
        Stopped reason = stopped;
        if (reason != null) {
            throw new Stopped(reason.turn(), reason.getMessage());
        }
    }

    /** Records the end, closes the file, and ignores whatever comes later. */
    public History end() {
        return locked(() -> {
            mark(Turn.ENDED, "");
            write(writer::close);
            writable = false;
            ended = true;
            return new History(header, events());
        });
    }
}
