package dev.hustings.harness.load;

import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;

/** Decides when the dedicated probe writes to each node, and records how it went. */
final class Prober {
    private static final Duration MIN_TIMEOUT = Duration.ofMillis(250);
    private static final int MAX_DOUBLINGS = 3;

    private final Recorder recorder;
    private final LongFunction<Operation> write;
    private final BooleanSupplier mayWrite;
    private final Duration electionTimeout;
    private final Duration interval;
    private final AtomicLong values = new AtomicLong();
    private volatile long lastSuccess;
    private volatile boolean healed;

    Prober(Recorder recorder, LongFunction<Operation> write, BooleanSupplier mayWrite) {
        this.write = write;
        this.mayWrite = mayWrite;
        this.recorder = recorder;
        electionTimeout = recorder.header().subject().electionTimeout();
        interval = Duration.ofMillis(Math.max(20, Math.min(50, electionTimeout.toMillis() / 10)));
        lastSuccess = recorder.now();
        recorder.listen((event, state) -> {
            if (event instanceof Event.Mark mark && mark.turn() == Event.Mark.Turn.HEALED) {
                healed = true;
            }
        });
    }

    Session.Source of(String node) {
        return new Session.Source() {
            private volatile int timeouts;

            @Override
            public Session.Request next() throws InterruptedException {
                do {
                    recorder.awaitChange(
                            interval, state -> List.of(state.role(node).filter(Kind.LEADER::equals), healed));
                } while (!mayWrite.getAsBoolean() || !isDue(node));
                long began = recorder.now();
                // Short, so that a write lost to a fault does not hide the recovery; growing, for a system that is
                // slow.
                Duration timeout = (electionTimeout.compareTo(MIN_TIMEOUT) > 0 ? electionTimeout : MIN_TIMEOUT)
                        .multipliedBy(1L << (timeouts / 2 % (MAX_DOUBLINGS + 1)));
                return new Session.Request(write.apply(values.incrementAndGet()), timeout, outcome -> {
                    timeouts = outcome instanceof Outcome.Unknown ? timeouts + 1 : 0;
                    record(node, began, outcome);
                });
            }
        };
    }

    /** Every node is tried while no write succeeds, since the leader may be one whose claim was missed. */
    private boolean isDue(String node) {
        boolean blind = !recorder.header().subject().observes().contains(Kind.LEADER);
        boolean stalled = recorder.now() - lastSuccess > 2 * electionTimeout.toNanos();
        return recorder.state(state -> state.isLive(node)
                && (healed || blind || stalled || state.role(node).equals(Optional.of(Kind.LEADER))));
    }

    private void record(String node, long began, Outcome outcome) {
        Event.Probe.Outcome result = outcome instanceof Outcome.Ok
                ? Event.Probe.Outcome.OK
                : outcome instanceof Outcome.Redirected ? Event.Probe.Outcome.REDIRECTED : Event.Probe.Outcome.FAILED;
        long time = recorder.record(now -> new Event.Probe(now, began, node, result, Ledger.error(outcome)));
        if (result == Event.Probe.Outcome.OK) {
            lastSuccess = time;
        }
    }
}
