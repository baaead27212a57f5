package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.linux.Proc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Notices when the machine is too busy: the agent wakes late, or a node's thread spends its time waiting for a CPU. */
final class Starvation {
    private static final Integer AGENT = 1;
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
    private static final long LATE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);
    private static final long WINDOW_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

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
        Map<Integer, Long> before = Map.of();
        while (true) {
            LockSupport.parkNanos(WINDOW_NANOS);
            Map<Integer, Long> now = waitsByThread();
            long longest = 0;
            for (Map.Entry<Integer, Long> thread : now.entrySet()) {
                longest = Math.max(longest, thread.getValue() - before.getOrDefault(thread.getKey(), 0L));
            }
            if (longest >= WINDOW_NANOS * 3 / 5) {
                owner.starved(longest);
            }
            before = now;
        }
    }

    private Map<Integer, Long> waitsByThread() {
        Map<Integer, Long> waits = new HashMap<>();
        List<Integer> processes = Proc.ids("");
        processes.remove(AGENT);
        for (int pid : processes) {
            for (int thread : Proc.ids(pid + "/task")) {
                String[] fields =
                        Proc.read(pid + "/task/" + thread + "/schedstat").split(" ", -1);
                if (fields.length > 1) {
                    waits.put(thread, Long.parseLong(fields[1]));
                }
            }
        }
        return waits;
    }
}
