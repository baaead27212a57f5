package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Chores;
import dev.hustings.sandbox.linux.RunQueues;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Notices when the harness itself is held up, which the sandbox cannot see. Its clients then time out and its log lines
 * are stamped late, although the nodes are well.
 */
final class OwnStalls {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final List<Integer> SELF =
            List.of((int) ProcessHandle.current().pid());

    private final LongConsumer starved;
    private final RunQueues queues = new RunQueues();
    private long lastTick = System.nanoTime();

    private OwnStalls(LongConsumer starved) {
        this.starved = starved;
    }

    /** The listener is told how many nanoseconds each stall lasted, once it is over. */
    static void watch(Chores chores, LongConsumer starved) {
        var stalls = new OwnStalls(starved);
        var unused = stalls.queues.look(SELF, name -> false); // what they waited before this run does not count
        chores.every(RunQueues.WINDOW, stalls::lookAtQueues);
        chores.every(TICK, stalls::tick);
    }

    private void lookAtQueues() {
        queues.look(SELF, name -> name.startsWith("hustings-")).ifPresent(starved);
    }

    /** A collection of garbage, or Ctrl-Z, stops threads without putting them in a queue. */
    private void tick() {
        long now = System.nanoTime();
        long late = now - lastTick - TICK.toNanos();
        lastTick = now;
        if (late >= 2 * TICK.toNanos()) {
            starved.accept(late);
        }
    }
}
