package dev.hustings.node.raft;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The small decisions on which Raft's guarantees rest, each stated once. Override one to see what it is for. */
public class Rules {
    /** Any two majorities share a node, which carries what one decided to the other. */
    public int quorum(int members) {
        return members / 2 + 1;
    }

    /** One vote a term, first come first served (5.2). A candidate that asks again gets the same answer. */
    public boolean isFreeToVote(@Nullable String votedFor, String candidate) {
        return votedFor == null || votedFor.equals(candidate);
    }

    /** The election restriction (5.4.1), by which every leader holds every committed entry. */
    public boolean isUpToDate(Position candidate, Position own) {
        return candidate.term() != own.term() ? candidate.term() > own.term() : candidate.index() >= own.index();
    }

    /** A vote is a promise about one term only. */
    public boolean voteCounts(long voteTerm, long electionTerm) {
        return voteTerm == electionTerm;
    }

    /** Requests are repeated and networks duplicate, so it is voters that count, not replies. */
    public int countVotes(List<String> grantedBy) {
        return new HashSet<>(grantedBy).size();
    }

    /** Drawn anew each time, so that a split vote is unlikely to happen twice (5.2). */
    public long electionTimeoutNanos(Options options, Random random) {
        return random.nextLong(
                options.minElectionTimeout().toNanos(),
                options.maxElectionTimeout().toNanos() + 1);
    }

    /** An election may end with no winner, any number of times. The only cure is another (5.2). */
    public boolean mayStand(int attemptsSinceLastLeader) {
        return true;
    }

    /** Ignoring candidates while a leader is heard is live only if a useless leader resigns (thesis 4.2.3). */
    public boolean isLoyalToLeader(Options options) {
        return options.checkQuorum();
    }

    /** An older entry can be overwritten even when a majority has it (5.4.2, Figure 8). */
    public boolean commitsByCounting(long entryTerm, long leaderTerm) {
        return entryTerm == leaderTerm;
    }

    /** How far a leader may apply its log, and so answer its clients: only what is committed is safe (5.3). */
    public long leaderAppliesUpTo(long commitIndex, long lastIndex) {
        return commitIndex;
    }

    /** A leader may have been replaced unawares, so a majority must answer it after each read arrives (8). */
    public ReadGuard newReadGuard(Options options) {
        return (firstRoundAfterRead, confirmedRound) -> confirmedRound >= firstRoundAfterRead;
    }

    /** Decides, during one leadership, whether the leader is sure enough of its place to answer a read. */
    @FunctionalInterface
    public interface ReadGuard {
        /** A round of heartbeats is confirmed once a majority has answered it, or a later one. */
        boolean allows(long firstRoundAfterRead, long confirmedRound);
    }
}
