package dev.hustings.node.raft;

import java.time.Duration;

/**
 * What an operator may tune.
 *
 * @param heartbeat how often a leader repeats itself, and a candidate its request
 * @param preVote ask whether an election could be won before raising the term (thesis 9.6)
 * @param checkQuorum a leader that no majority answers steps down (thesis 6.2), and so a node that hears from a leader
 *     can afford to ignore candidates (thesis 4.2.3)
 */
public record Options(
        Duration minElectionTimeout,
        Duration maxElectionTimeout,
        Duration heartbeat,
        boolean preVote,
        boolean checkQuorum) {

    /** The paper's 150 to 300 ms, with neither extension. */
    public static final Options DEFAULT =
            new Options(Duration.ofMillis(150), Duration.ofMillis(300), Duration.ofMillis(50), false, false);

    public Options withPreVote(boolean on) {
        return new Options(minElectionTimeout, maxElectionTimeout, heartbeat, on, checkQuorum);
    }

    public Options withCheckQuorum(boolean on) {
        return new Options(minElectionTimeout, maxElectionTimeout, heartbeat, preVote, on);
    }
}
