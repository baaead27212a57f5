package dev.hustings.harness.load;

import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.client.Workload;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * One client of the workload, bound to one node. While that node refuses it, it leaves its share of the rate to the
 * others, and it is back the moment the node's role changes: a new leader's first answers are the most telling.
 */
final class Worker implements Session.Source {
    private static final Duration AFTER_REFUSAL = Duration.ofMillis(250);
    private static final Duration AFTER_ERROR = Duration.ofMillis(20);

    /** Hands out the moments at which operations may begin. */
    static final class Pace {
        private static final long CATCH_UP = TimeUnit.MILLISECONDS.toNanos(10);

        private final long interval;
        private final AtomicLong next = new AtomicLong(System.nanoTime());

        Pace(double rate) {
            interval = (long) (1e9 / rate);
        }

        void await() throws InterruptedException {
            long earliest = System.nanoTime() - CATCH_UP;
            long slot = next.updateAndGet(last -> (last - earliest < 0 ? earliest : last) + interval) - interval;
            for (long left = slot - System.nanoTime(); left > 0; left = slot - System.nanoTime()) {
                LockSupport.parkNanos(left);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
        }
    }

    /** What a run's workers have in common. */
    record Team(
            Workload workload,
            Pace pace,
            Duration timeout,
            Ledger ledger,
            Recorder recorder,
            BooleanSupplier mayWrite) {}

    private final Team team;
    private final String node;
    private final boolean readOnly;
    private final Random random;
    private volatile int process;
    private volatile Outcome last = Outcome.OK;

    Worker(Team team, String node, boolean readOnly, Random random) {
        this.team = team;
        this.node = node;
        this.readOnly = readOnly;
        this.random = random;
        this.process = team.ledger().newProcess();
    }

    @Override
    public Session.Request next() throws InterruptedException {
        boolean lost = last instanceof Outcome.Unknown;
        boolean refused = last instanceof Outcome.Refused || last instanceof Outcome.Redirected;
        boolean news = (lost || refused)
                && team.recorder()
                        .awaitChange(
                                lost ? AFTER_ERROR : AFTER_REFUSAL,
                                state -> List.of(
                                        state.role(node).filter(Event.Observation.Kind.LEADER::equals),
                                        state.isLive(node)));
        if (!news) {
            team.pace().await();
        }
        // A write would hide what a fault lost, and each that times out stays open for ever.
        Operation operation = team.workload()
                .next(random, readOnly || !team.mayWrite().getAsBoolean() || lost || (refused && random.nextBoolean()));
        // Some workloads have nothing but writes.
        while (!operation.isRead() && !team.mayWrite().getAsBoolean()) {
            Thread.sleep(AFTER_ERROR.toMillis());
        }
        return team.ledger().invoke(process, node, operation, team.timeout(), outcome -> {
            team.workload().completed(operation, outcome);
            if (Ledger.type(operation, outcome) == Event.Op.Type.INFO) {
                process = team.ledger().newProcess();
            }
            last = outcome;
        });
    }
}
