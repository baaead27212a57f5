package dev.hustings.node.sim;

import dev.hustings.node.raft.Reply;
import dev.hustings.node.raft.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Checks registers whose written values are unique (Gibbons and Korach, 1997). The operations on one value must be
 * adjacent in any linearization, so no two values may each have an operation that precedes one of the other's. A
 * successful compare-and-set counts as a read and a write, and at most one may replace each value.
 */
final class Registers {
    private static final String ABSENT = "";

    private static final class Span {
        long firstEnd = Long.MAX_VALUE;
        long lastStart = Long.MIN_VALUE;
        boolean written;
        int swaps;

        void add(long start, long end) {
            lastStart = Math.max(lastStart, start);
            firstEnd = Math.min(firstEnd, end);
        }
    }

    private final Map<String, Map<String, Span>> keys = new HashMap<>();
    private final LongSupplier clock;
    private int successes;

    Registers(LongSupplier clock) {
        this.clock = clock;
    }

    int successes() {
        return successes;
    }

    Consumer<Reply> invoke(Request request) {
        long start = clock.getAsLong();
        if (request instanceof Request.Get get) {
            return reply -> {
                if (reply instanceof Reply.Value || reply instanceof Reply.Absent) {
                    successes++;
                    String value = reply instanceof Reply.Value found ? found.value() : ABSENT;
                    span(get.key(), value).add(start, clock.getAsLong());
                }
            };
        }
        if (request instanceof Request.Put put) {
            return write(span(put.key(), put.value()), start);
        }
        Request.CompareAndSet cas = (Request.CompareAndSet) request;
        return write(span(cas.key(), cas.value()), start).andThen(reply -> {
            if (reply instanceof Reply.Written) {
                Span old = span(cas.key(), cas.expected());
                old.add(start, clock.getAsLong());
                old.swaps++;
            }
        });
    }

    private Consumer<Reply> write(Span span, long start) {
        span.written = true;
        span.add(start, Long.MAX_VALUE);
        return reply -> {
            if (reply instanceof Reply.Written) {
                successes++;
                span.add(start, clock.getAsLong());
            } else if (!(reply instanceof Reply.Unknown)) {
                span.written = false;
            }
        };
    }

    private Span span(String key, String value) {
        Map<String, Span> values = keys.computeIfAbsent(key, k -> {
            Span initial = new Span();
            initial.written = true;
            initial.add(-1, -1);
            return new HashMap<>(Map.of(ABSENT, initial));
        });
        return values.computeIfAbsent(value, v -> new Span());
    }

    boolean areLinearizable() {
        for (Map<String, Span> values : keys.values()) {
            List<Span> seen = values.values().stream()
                    .filter(span -> span.firstEnd != Long.MAX_VALUE)
                    .toList();
            for (Span a : seen) {
                if (!a.written || a.swaps > 1) {
                    return false;
                }
                for (Span b : seen) {
                    if (a != b && a.firstEnd < b.lastStart && b.firstEnd < a.lastStart) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
