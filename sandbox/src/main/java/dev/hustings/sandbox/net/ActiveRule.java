package dev.hustings.sandbox.net;

import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.Sandbox.PacketCounts;
import java.util.SplittableRandom;

/** A rule in force, with what it remembers from one packet to the next. */
final class ActiveRule {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long THROTTLE_QUEUE_BYTES = 64 * 1024;
    private static final long THROTTLE_QUEUE_NANOS = NANOS_PER_SECOND / 4;

    /** What the rules that share an id have done. */
    static final class Counters {
        long matched;
        long dropped;
        long delayed;
        long duplicated;
        long reordered;
        long held;

        PacketCounts snapshot() {
            return new PacketCounts(matched, dropped, delayed, duplicated, reordered, held);
        }
    }

    final Counters counters;

    private final PacketRule rule;
    private final SplittableRandom random;
    private long lastDue = Long.MIN_VALUE;

    ActiveRule(PacketRule rule, Counters counters, long seed) {
        this.rule = rule;
        this.counters = counters;
        this.random = new SplittableRandom(seed);
    }

    boolean matches(Packet packet) {
        return (rule.fromPort() == 0 || rule.fromPort() == packet.fromPort())
                && (rule.toPort() == 0 || rule.toPort() == packet.toPort());
    }

    boolean cuts() {
        return rule.action() instanceof PacketRule.Drop drop && drop.rate() >= 1;
    }

    boolean holds() {
        return rule.action() instanceof PacketRule.Hold;
    }

    boolean drops() {
        return rule.action() instanceof PacketRule.Drop drop && random.nextDouble() < drop.rate();
    }

    boolean duplicates() {
        return rule.action() instanceof PacketRule.Duplicate duplicate && random.nextDouble() < duplicate.rate();
    }

    /** Whether this is a cap on bandwidth whose queue has no room for a packet that reaches it at {@code time}. */
    boolean overflows(long time) {
        return rule.action() instanceof PacketRule.Throttle cap
                && lastDue > time + Math.max(THROTTLE_QUEUE_NANOS, nanosToSend(THROTTLE_QUEUE_BYTES, cap));
    }

    /** When a packet that reaches this rule at {@code time} leaves it. Packets leave in the order that they came. */
    long delay(long time, int bytes) {
        if (rule.action() instanceof PacketRule.Delay delay) {
            long jitter = delay.jitter().toNanos();
            long nanos = delay.by().toNanos() + random.nextLong(-jitter, jitter + 1);
            lastDue = Math.max(lastDue, time + Math.max(nanos, 0));
        } else if (rule.action() instanceof PacketRule.Throttle cap) {
            lastDue = Math.max(lastDue, time) + nanosToSend(bytes, cap);
        } else {
            return time;
        }
        counters.delayed++;
        return lastDue;
    }

    /** How long this rule keeps the next packet back for others to overtake. */
    long reorderNanos() {
        if (rule.action() instanceof PacketRule.Reorder reorder && random.nextDouble() < reorder.rate()) {
            counters.reordered++;
            return reorder.by().toNanos();
        }
        return 0;
    }

    private static long nanosToSend(long bytes, PacketRule.Throttle cap) {
        return bytes * NANOS_PER_SECOND / Math.max(cap.bytesPerSecond(), 1);
    }
}
