package dev.hustings.node.bugs;

import dev.hustings.node.raft.Clock;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Position;
import dev.hustings.node.raft.Rules;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Raft's rules, each class with one of them wrong. */
final class BadRules {
    private BadRules() {}

    /** Half, rounded down, is taken for a majority. */
    static final class QuorumShort extends Rules {
        @Override
        public int quorum(int members) {
            return Math.max(1, members / 2);
        }
    }

    /** A follower records its vote, and never looks at it. */
    static final class DoubleVote extends Rules {
        @Override
        public boolean isFreeToVote(@Nullable String votedFor, String candidate) {
            return true;
        }
    }

    /** A counter where a set is needed. */
    static final class VoterCountedTwice extends Rules {
        @Override
        public int countVotes(List<String> grantedBy) {
            return grantedBy.size();
        }
    }

    /** The reply's term is checked for being newer, but not for being older. */
    static final class StaleVotesCounted extends Rules {
        @Override
        public boolean voteCounts(long voteTerm, long electionTerm) {
            return voteTerm <= electionTerm;
        }
    }

    /** A periodic timer that heartbeats restart. It keeps its phase when it fires late, so nodes stay in step. */
    static final class FixedTimeout extends Rules {
        private final Clock clock;
        private long firesAt;

        FixedTimeout(Clock clock) {
            this.clock = clock;
            firesAt = clock.nanos();
        }

        @Override
        public long electionTimeoutNanos(Options options, Random random) {
            long period = options.minElectionTimeout().toNanos();
            long now = clock.nanos();
            long timeout = period - Math.max(0, now - firesAt) % period;
            firesAt = now + timeout;
            return timeout;
        }
    }

    /** An "election in progress" flag that only a leader clears. */
    static final class NoElectionRetry extends Rules {
        @Override
        public boolean mayStand(int attemptsSinceLastLeader) {
            return attemptsSinceLastLeader == 0;
        }
    }

    /** The election of section 5.2, without the restriction of 5.4.1. */
    static final class NoLogCheck extends Rules {
        @Override
        public boolean isUpToDate(Position candidate, Position own) {
            return true;
        }
    }

    /** Whoever believes that it leads answers from its own state. */
    static final class LocalReads extends Rules {
        @Override
        public ReadGuard newReadGuard(Options options) {
            return (firstRoundAfterRead, confirmedRound) -> true;
        }
    }

    /** Whatever a majority stores is committed. Such a leader sees no need for a no-op, which would hide the bug. */
    static final class Figure8 extends Rules {
        @Override
        public boolean commitsByCounting(long entryTerm, long leaderTerm) {
            return true;
        }
    }

    /** The leader applies and acknowledges a write as soon as its own disk has it. */
    static final class EarlyAck extends Rules {
        @Override
        public long leaderAppliesUpTo(long commitIndex, long lastIndex) {
            return lastIndex;
        }
    }
}
