package dev.hustings.node.raft;

import java.util.ArrayList;
import java.util.List;

/** One attempt to gather a majority of votes (5.2), or of pre-votes. It starts with the node's own. */
final class Campaign {
    private final Replica self;
    private final Message request;
    private final List<String> grantedBy = new ArrayList<>();
    private long askAgainAt;

    Campaign(Replica self, Message request) {
        this.self = self;
        this.request = request;
        grantedBy.add(self.config.id());
        ask();
    }

    /** Requests and answers get lost, so a candidate repeats itself until the election is over (5.1). */
    void ask() {
        for (String peer : self.peers) {
            self.send(peer, request);
        }
        askAgainAt = self.clock.nanos() + self.config.options().heartbeat().toNanos();
    }

    long askAgainAt() {
        return askAgainAt;
    }

    boolean isPreVote() {
        return request instanceof Message.RequestPreVote;
    }

    void grant(String voter, long term) {
        if (self.rules.voteCounts(term, request.term())) {
            grantedBy.add(voter);
        }
    }

    boolean isWon() {
        return self.rules.countVotes(grantedBy) >= self.quorum();
    }
}
