package dev.hustings.node.bugs;

import dev.hustings.node.raft.Clock;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Rules;

/**
 * The lease of thesis 6.4.1. Followers ignore candidates for an election timeout after a heartbeat, so for most of
 * that time the leader answers reads without asking them. It measures the time on its wall clock, and believes it.
 */
final class ClockLease extends Rules {
    private final Clock wallClock;

    ClockLease(Clock wallClock) {
        this.wallClock = wallClock;
    }

    @Override
    public boolean isLoyalToLeader(Options options) {
        return true;
    }

    @Override
    public ReadGuard newReadGuard(Options options) {
        long leaseNanos = options.minElectionTimeout().toNanos() * 9 / 10;
        return new ReadGuard() {
            private long renewalRound;
            private long renewalAskedAt;
            private long expiresAt = Long.MIN_VALUE;

            @Override
            public boolean allows(long firstRoundAfterRead, long confirmedRound) {
                if (renewalRound != 0 && confirmedRound >= renewalRound) {
                    expiresAt = renewalAskedAt + leaseNanos;
                    renewalRound = 0;
                }
                if (confirmedRound >= firstRoundAfterRead) {
                    return true;
                }
                if (renewalRound == 0) {
                    renewalRound = firstRoundAfterRead;
                    renewalAskedAt = wallClock.nanos();
                }
                return wallClock.nanos() < expiresAt;
            }
        };
    }
}
