package dev.hustings.sandbox.linux;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Finds threads that spend their time waiting for a CPU. One thread at a time may call it. */
public final class RunQueues {
    /** How often to look. */
    public static final Duration WINDOW = Duration.ofMillis(250);

    private static final long STARVING_NANOS = WINDOW.toNanos() * 3 / 5;

    private Map<Integer, Long> before = Map.of();

    /** The longest wait since the last look among these processes' threads of an accepted name, if it was most of a window. */
    public OptionalLong look(List<Integer> processes, Predicate<String> named) {
        Map<Integer, Long> now = new HashMap<>();
        long longest = 0;
        for (int pid : processes) {
            for (int thread : Proc.ids(pid + "/task")) {
                String task = pid + "/task/" + thread;
                String[] fields = Proc.read(task + "/schedstat").split(" ", -1);
                if (fields.length > 1) {
                    long total = Long.parseLong(fields[1]);
                    now.put(thread, total);
                    long waited = total - before.getOrDefault(thread, 0L);
                    if (waited >= Math.max(longest, STARVING_NANOS) && named.test(Proc.read(task + "/comm"))) {
                        longest = waited;
                    }
                }
            }
        }
        before = now;
        return longest == 0 ? OptionalLong.empty() : OptionalLong.of(longest);
    }
}
