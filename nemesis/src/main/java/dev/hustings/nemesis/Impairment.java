package dev.hustings.nemesis;

import java.time.Duration;

/** What is done to packets. A rate is a share of them, from 0 to 1. */
public sealed interface Impairment {
    /** Drops them all. */
    record Cut() implements Impairment {}

    /** Drops some. */
    record Loss(double rate) implements Impairment {}

    /** Delays each by {@code by}, give or take {@code jitter}, in order. */
    record Delay(Duration by, Duration jitter) implements Impairment {}

    /** Sends some twice. */
    record Duplicate(double rate) implements Impairment {}

    /** Keeps some back, so that later ones overtake them. */
    record Reorder(double rate, Duration by) implements Impairment {}

    /** Caps the bandwidth. */
    record Throttle(long bytesPerSecond) implements Impairment {}

    /** Buffers them until healed. */
    record Hold() implements Impairment {}
}
