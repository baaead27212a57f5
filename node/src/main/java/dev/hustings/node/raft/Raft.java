package dev.hustings.node.raft;

import dev.hustings.node.raft.Message.AppendEntries;
import dev.hustings.node.raft.Message.Appended;
import dev.hustings.node.raft.Message.PreVote;
import dev.hustings.node.raft.Message.Rejected;
import dev.hustings.node.raft.Message.RequestPreVote;
import dev.hustings.node.raft.Message.RequestVote;
import dev.hustings.node.raft.Message.Vote;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One node of a Raft cluster: its terms, roles and elections (5.1, 5.2), and its work as a follower (5.3).
 *
 * <p>One thread owns it. That thread makes any number of calls to {@link #receive}, {@link #submit} and {@link #tick},
 * which change only memory, and then calls {@link #flush}, which saves the changes and only then lets the messages and
 * replies out. So many requests share one sync. After a flush it sleeps until there is input or {@link #deadline} has
 * come. If a call throws, the node is dead and must not be called again.
 */
public final class Raft {
    private final Replica self;
    private final Options options;
    private final Random random;

    private Role role = Role.FOLLOWER;
    private @Nullable Campaign campaign;
    private @Nullable Leadership leadership;

    private @Nullable String leader;
    private long leaderHeardAt;
    private long electionAt;
    private int attemptsSinceLastLeader;

    /** Starts as a follower, with whatever the storage holds. */
    public Raft(Config config, Parts parts, Random random, Output output) {
        this.random = random;
        self = new Replica(config, parts, output);
        options = config.options();
        self.announce(role);
        resetElectionTimer();
    }

    /** When, on the node's clock, {@link #tick} next has something to do. */
    public long deadline() {
        if (leadership != null) {
            return leadership.heartbeatAt();
        }
        return campaign == null ? electionAt : Math.min(electionAt, campaign.askAgainAt());
    }

    /** Fires the timer that is due, if any. */
    public void tick() {
        long now = self.clock.nanos();
        if (now < deadline()) {
            return;
        }
        if (leadership != null) {
            if (options.checkQuorum() && leadership.hasLostQuorum()) {
                becomeFollower(self.term());
            } else {
                leadership.heartbeat();
            }
        } else if (now >= electionAt) {
            onElectionTimeout();
        } else if (campaign != null) {
            campaign.ask();
        }
    }

    /** Takes a client's request. The client is called at most once, from a flush; without a majority, maybe never. */
    public void submit(Request request, Consumer<Reply> client) {
        if (leadership != null) {
            leadership.submit(request, client);
        } else {
            self.answer(client, leader == null ? new Reply.Refused("no leader is known") : new Reply.Redirect(leader));
        }
    }

    /** Takes a message from another member. */
    public void receive(String from, Message message) {
        if (message instanceof RequestVote && self.rules.isLoyalToLeader(options) && hasLiveLeader()) {
            return;
        }
        if (message.term() > self.term() && !isHypothetical(message)) {
            becomeFollower(message.term());
        }
        if (message instanceof RequestVote request) {
            onRequestVote(from, request);
        } else if (message instanceof RequestPreVote request) {
            onRequestPreVote(from, request);
        } else if (message instanceof AppendEntries append) {
            onAppendEntries(from, append);
        } else if (campaign != null) {
            onAnswer(campaign, from, message);
        } else if (leadership != null && message.term() == self.term()) {
            if (message instanceof Appended appended) {
                leadership.onAppended(from, appended);
            } else if (message instanceof Rejected rejected) {
                leadership.onRejected(from, rejected);
            }
        }
    }

    /** Syncs what has changed, and then sends, announces and answers. */
    public void flush() {
        if (leadership != null) {
            leadership.advance();
        }
        while (self.machine.appliedIndex() < Math.min(self.commitIndex, self.log.lastIndex())) {
            self.machine.applyNext(self.log);
        }
        self.save();
    }

    /** These name a term that nobody need have entered. */
    private static boolean isHypothetical(Message message) {
        return message instanceof RequestPreVote || (message instanceof PreVote answer && answer.granted());
    }

    // Standing for election

    private void onElectionTimeout() {
        leader = null;
        resetElectionTimer();
        if (!self.rules.mayStand(attemptsSinceLastLeader++)) {
            return;
        }
        if (options.preVote()) {
            becomeFollower(self.term());
            start(new RequestPreVote(self.term() + 1, self.log.last()));
        } else {
            becomeCandidate();
        }
    }

    private void becomeCandidate() {
        self.enterTerm(self.term() + 1);
        role = Role.CANDIDATE;
        self.announce(role);
        self.voteFor(self.config.id());
        start(new RequestVote(self.term(), self.log.last()));
    }

    private void start(Message request) {
        campaign = new Campaign(self, request);
        concludeIfWon(campaign); // In a cluster of one, it is.
    }

    private void onAnswer(Campaign current, String from, Message message) {
        boolean granted = current.isPreVote()
                ? message instanceof PreVote preVote && preVote.granted()
                : message instanceof Vote vote && vote.granted();
        if (granted) {
            current.grant(from, message.term());
            concludeIfWon(current);
        }
    }

    private void concludeIfWon(Campaign current) {
        if (current.isWon()) {
            if (current.isPreVote()) {
                resetElectionTimer();
                becomeCandidate();
            } else {
                becomeLeader();
            }
        }
    }

    private void becomeLeader() {
        role = Role.LEADER;
        self.announce(role);
        campaign = null;
        leadership = new Leadership(self);
        attemptsSinceLastLeader = 0;
    }

    // Voting

    private void onRequestVote(String candidate, RequestVote request) {
        String votedFor = self.ballot.votedFor();
        boolean granted = request.term() == self.term()
                && role == Role.FOLLOWER
                && self.rules.isFreeToVote(votedFor, candidate)
                && self.rules.isUpToDate(request.last(), self.log.last());
        if (granted && !candidate.equals(votedFor)) {
            self.voteFor(candidate);
            campaign = null;
            resetElectionTimer();
        }
        self.send(candidate, new Vote(self.term(), granted));
    }

    /** A pre-vote promises nothing, so nothing is saved and no timer is reset. */
    private void onRequestPreVote(String candidate, RequestPreVote request) {
        boolean granted = request.term() > self.term()
                && !hasLiveLeader()
                && self.rules.isUpToDate(request.last(), self.log.last());
        self.send(candidate, new PreVote(granted ? request.term() : self.term(), granted));
    }

    private boolean hasLiveLeader() {
        long silence = self.clock.nanos() - leaderHeardAt;
        return role == Role.LEADER
                || (leader != null && silence < options.minElectionTimeout().toNanos());
    }

    // Following

    /** A new term does not reset a running timer: a candidate that cannot win would hold back those that can. */
    private void becomeFollower(long term) {
        if (leadership != null) {
            leadership.end();
            resetElectionTimer();
        }
        boolean changed = role != Role.FOLLOWER || term > self.term();
        if (term > self.term()) {
            self.enterTerm(term);
        }
        role = Role.FOLLOWER;
        leader = null;
        campaign = null;
        leadership = null;
        if (changed) {
            self.announce(role);
        }
    }

    private void onAppendEntries(String from, AppendEntries append) {
        long previousIndex = append.previous().index();
        if (append.term() < self.term()) {
            // Only the term matters here. The sender may lead it by the time this arrives, so echo no round, and
            // suggest nothing that would make it resend its log.
            self.send(from, new Rejected(self.term(), previousIndex, new Position(previousIndex + 1, 0), 0));
            return;
        }
        becomeFollower(append.term());
        leader = from;
        leaderHeardAt = self.clock.nanos();
        attemptsSinceLastLeader = 0;
        resetElectionTimer();

        if (!self.log.contains(append.previous())) {
            Position conflict = self.log.conflictAt(previousIndex);
            self.send(from, new Rejected(self.term(), previousIndex, conflict, append.round()));
            return;
        }
        self.log.merge(previousIndex, append.entries());
        // Entries beyond the message may be another leader's, so they are neither acknowledged nor committed.
        long matchIndex = previousIndex + append.entries().size();
        self.commitIndex = Math.max(self.commitIndex, Math.min(append.commitIndex(), matchIndex));
        self.send(from, new Appended(self.term(), matchIndex, append.round()));
    }

    private void resetElectionTimer() {
        electionAt = self.clock.nanos() + self.rules.electionTimeoutNanos(options, random);
    }
}
