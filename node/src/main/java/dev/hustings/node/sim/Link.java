package dev.hustings.node.sim;

import java.time.Duration;

/**
 * How one direction between two nodes treats messages.
 *
 * @param jitter each message takes up to this much longer, so that messages overtake each other
 * @param loss the chance that a message is dropped
 * @param duplication the chance that it arrives twice
 */
public record Link(Duration latency, Duration jitter, double loss, double duplication) {
    /** What every link is at first. */
    public static final Link LAN = new Link(Duration.ofNanos(100_000), Duration.ofNanos(100_000), 0, 0);

    /** A link that is only slow. */
    public static Link delayed(Duration latency) {
        return new Link(latency, LAN.jitter, 0, 0);
    }
}
