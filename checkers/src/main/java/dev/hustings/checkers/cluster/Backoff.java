package dev.hustings.checkers.cluster;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When TCP next tries a path on which its packets have been going missing. */
final class Backoff {
    private static final long FIRST_SYN_RETRY = Duration.ofSeconds(1).toNanos();
    private static final Duration KERNEL_CAP = Duration.ofMinutes(2);

    private final long cap;
    private boolean stalled;
    private long stalledAt;
    private long retriedBy;

    Backoff(@Nullable Duration cap) {
        this.cap = (cap == null ? KERNEL_CAP : cap).toNanos();
    }

    void stall(long now) {
        // A path that fails again before its retry goes on backing off from where it was.
        if (!stalled && now >= retriedBy) {
            stalledAt = now;
        }
        stalled = true;
    }

    /** The wait doubles at each try, so the next is no further off than the first is behind. */
    void clear(long now, long stillInFlight) {
        if (stalled) {
            stalled = false;
            retriedBy = now + stillInFlight + Math.min(cap, now - stalledAt + FIRST_SYN_RETRY);
        }
    }

    long retriedBy() {
        return retriedBy;
    }
}
