package dev.hustings.harness.load;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.record.Chores;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that does one operation after another on one node. Each ends exactly once and on time, whatever the client
 * does: a late one is called unknown, and its thread and client are replaced.
 */
final class Session {
    /** A client that ignores both interruption and closing may keep this many threads. */
    private static final int MAX_THREADS = 8;

    /** An operation, and who hears how it ended. */
    record Request(Operation operation, Duration timeout, Consumer<Outcome> done) {}

    /** Says what to do next, when it is time. */
    interface Source {
        Request next() throws InterruptedException;
    }

    private record Flight(Request request, long deadline, Lane lane) {}

    private final String name;
    private final Callable<Client> connect;
    private final IntSupplier incarnation;
    private final Source source;
    private final Chores chores;
    private final AtomicReference<@Nullable Flight> flight = new AtomicReference<>();
    private final AtomicInteger threads = new AtomicInteger();
    private @Nullable Lane lane;
    private boolean closed;

    Session(String name, Callable<Client> connect, IntSupplier incarnation, Source source, Chores chores) {
        this.name = name;
        this.connect = connect;
        this.incarnation = incarnation;
        this.source = source;
        this.chores = chores;
    }

    /** Ends an operation that is late, and starts the thread if there is none. */
    synchronized void tend() {
        Flight current = flight.get();
        if (current != null && System.nanoTime() - current.deadline() >= 0) {
            abandon(current, "timed out");
        }
        if (lane == null && !closed && threads.get() < MAX_THREADS) {
            lane = new Lane();
            threads.incrementAndGet();
            lane.thread.start();
        }
    }

    private void abandon(Flight current, String why) {
        if (flight.compareAndSet(current, null)) {
            lane = null;
            current.lane().retire();
            current.request().done().accept(new Outcome.Unknown(why));
        }
    }

    synchronized void close() {
        closed = true;
        if (lane != null) {
            lane.retire();
        }
        Flight current = flight.get();
        if (current != null) {
            abandon(current, "the run ended");
        }
    }

    /** One thread and its client. */
    private final class Lane {
        final Thread thread = Chores.daemon(name, chores.guarded(this::work));
        private final AtomicReference<@Nullable Client> client = new AtomicReference<>();
        private volatile boolean retired;
        private int connectedTo;

        private void work() {
            try {
                while (!retired) {
                    Request request = source.next();
                    var mine = new Flight(
                            request, System.nanoTime() + request.timeout().toNanos(), this);
                    flight.set(mine);
                    Outcome outcome = retired ? new Outcome.Refused("the run ended") : invoke(request.operation());
                    if (!flight.compareAndSet(mine, null)) {
                        return;
                    }
                    request.done().accept(outcome);
                }
            } catch (InterruptedException e) {
                // retired
            } finally {
                disconnect();
                threads.decrementAndGet();
            }
        }

        private Outcome invoke(Operation operation) {
            // A write sent on a connection to a dead process would be unknown for no reason.
            if (connectedTo != incarnation.getAsInt()) {
                connectedTo = incarnation.getAsInt();
                disconnect();
            }
            Client open = client.get();
            try {
                if (open == null) {
                    open = connect.call();
                    client.set(open);
                }
            } catch (Exception | LinkageError e) {
                return new Outcome.Refused("cannot connect: " + e);
            }
            try {
                return retired
                        ? new Outcome.Refused("timed out while connecting")
                        : Objects.requireNonNull(open.invoke(operation), "the client returned null");
            } catch (Exception | LinkageError | AssertionError e) {
                disconnect();
                return new Outcome.Unknown(e.toString());
            }
        }

        void retire() {
            retired = true;
            thread.interrupt();
            if (client.get() != null) {
                // Closing is what frees a thread that is stuck on a socket, and may itself hang.
                Chores.daemon(name + "-close", this::disconnect).start();
            }
        }

        private void disconnect() {
            Client open = client.getAndSet(null);
            try {
                if (open != null) {
                    open.close();
                }
            } catch (Exception e) {
                // It is being thrown away.
            }
        }
    }
}
