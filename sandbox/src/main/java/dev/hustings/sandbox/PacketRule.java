package dev.hustings.sandbox;

import java.time.Duration;

/**
 * Something done to the packets that go from one node to another. Every rule that matches a packet applies to it.
 *
 * @param id names the rule's counters; several rules may share one
 * @param from a node, or {@link Sandbox#CLIENTS}
 * @param fromPort the packet's source port, or 0 for any
 * @param toPort its destination port, or 0 for any
 */
public record PacketRule(int id, String from, String to, int fromPort, int toPort, Action action) {

    /** What is done. A rate is a share of the packets, from 0 to 1. */
    public sealed interface Action {}

    /** Drops packets; a rate of 1 is a cut. */
    public record Drop(double rate) implements Action {}

    /** Delays each packet by {@code by}, give or take up to {@code jitter}, and keeps their order. */
    public record Delay(Duration by, Duration jitter) implements Action {}

    /** Sends packets twice. */
    public record Duplicate(double rate) implements Action {}

    /** Keeps packets back for {@code by}, so that later ones overtake them. */
    public record Reorder(double rate, Duration by) implements Action {}

    /** Queues packets behind a cap on the bandwidth. */
    public record Throttle(long bytesPerSecond) implements Action {}

    /** Buffers packets until the rule is removed. */
    public record Hold() implements Action {}
}
