package dev.hustings.history;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * One kind of node, and what the checks may expect of it.
 *
 * @param electionTimeout the longest that a node waits before it stands
 * @param reconnect the longest that a node takes to notice that a peer is reachable again
 * @param observes what the harness can see of these nodes
 * @param terms whether a claim to lead carries a term
 * @param client whether the harness can send these nodes operations, and so probes them
 * @param restartOnExit whether exiting is ordinary for these nodes, and the harness starts them again
 */
public record SystemInfo(
        String name,
        List<String> nodes,
        Duration electionTimeout,
        Duration reconnect,
        Set<Feature> features,
        Set<Event.Observation.Kind> observes,
        boolean terms,
        boolean client,
        boolean restartOnExit) {

    /** The fewest nodes that are more than half. */
    public int majority() {
        return nodes.size() / 2 + 1;
    }

    /** Whether a connected majority must elect and keep a leader whatever other links are cut. */
    public boolean toleratesPartialPartitions() {
        return features.contains(Feature.PRE_VOTE) && features.contains(Feature.CHECK_QUORUM);
    }

    /** A promise that a system makes beyond plain Raft. */
    public enum Feature {
        PRE_VOTE,
        CHECK_QUORUM,
        VOTE_LOGGED_AFTER_SYNC
    }
}
