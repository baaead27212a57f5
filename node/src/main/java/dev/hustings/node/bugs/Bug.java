package dev.hustings.node.bugs;

import dev.hustings.node.raft.Clock;
import dev.hustings.node.raft.Parts;
import dev.hustings.node.raft.Rules;
import java.util.Locale;

/** The planted bugs. Each replaces one part of a correct node. */
public enum Bug {
    QUORUM_SHORT,
    DOUBLE_VOTE,
    VOTE_NOT_SAVED,
    VOTE_NOT_SYNCED,
    VOTER_COUNTED_TWICE,
    STALE_VOTES_COUNTED,
    FIXED_TIMEOUT,
    NO_ELECTION_RETRY,
    WALL_CLOCK_TIMERS,
    NO_LOG_CHECK,
    LOCAL_READS,
    CLOCK_LEASE,
    FIGURE_8,
    EARLY_ACK;

    /** Its name on the command line. */
    public String flag() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The same parts, with this mistake in them. A correct node has no use for the wall clock. */
    public Parts plantIn(Parts correct, Clock wallClock) {
        return switch (this) {
            case QUORUM_SHORT -> with(correct, new BadRules.QuorumShort());
            case DOUBLE_VOTE -> with(correct, new BadRules.DoubleVote());
            case VOTE_NOT_SAVED ->
                new Parts(correct.rules(), new BadStorage.VoteNotSaved(correct.storage()), correct.clock());
            case VOTE_NOT_SYNCED ->
                new Parts(correct.rules(), new BadStorage.VoteNotSynced(correct.storage()), correct.clock());
            case VOTER_COUNTED_TWICE -> with(correct, new BadRules.VoterCountedTwice());
            case STALE_VOTES_COUNTED -> with(correct, new BadRules.StaleVotesCounted());
            case FIXED_TIMEOUT -> with(correct, new BadRules.FixedTimeout(correct.clock()));
            case NO_ELECTION_RETRY -> with(correct, new BadRules.NoElectionRetry());
            case WALL_CLOCK_TIMERS -> new Parts(correct.rules(), correct.storage(), wallClock);
            case NO_LOG_CHECK -> with(correct, new BadRules.NoLogCheck());
            case LOCAL_READS -> with(correct, new BadRules.LocalReads());
            case CLOCK_LEASE -> with(correct, new ClockLease(wallClock));
            case FIGURE_8 -> with(correct, new BadRules.Figure8());
            case EARLY_ACK -> with(correct, new BadRules.EarlyAck());
        };
    }

    private static Parts with(Parts correct, Rules rules) {
        return new Parts(rules, correct.storage(), correct.clock());
    }
}
