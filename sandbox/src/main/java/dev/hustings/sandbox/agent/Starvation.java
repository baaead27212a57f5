package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.linux.Proc;
import dev.hustings.sandbox.linux.RunQueues;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Notices when the machine is too busy: the agent wakes late, or a node's thread spends its time waiting for a CPU. */
final class Starvation {
    private static final Integer AGENT = 1;
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
    private static final long LATE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

    private final Owner owner;

    Starvation(Owner owner) {
        this.owner = owner;
    }

    void start() {
        new Thread(this::watchAgent, "lateness").start();
        new Thread(this::watchNodes, "run-queues").start();
    }

    private void watchAgent() {
        while (true) {
            long before = System.nanoTime();
            LockSupport.parkNanos(TICK_NANOS);
            long late = System.nanoTime() - before - TICK_NANOS;
            if (late >= LATE_NANOS) {
                owner.starved(late);
            }
        }
    }

    private void watchNodes() {
        var queues = new RunQueues();
        while (true) {
            LockSupport.parkNanos(RunQueues.WINDOW.toNanos());
            List<Integer> processes = Proc.ids("");
            processes.remove(AGENT);
            queues.look(processes, name -> true).ifPresent(owner::starved);
        }
    }
}
