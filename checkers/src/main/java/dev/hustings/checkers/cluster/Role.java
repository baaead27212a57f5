package dev.hustings.checkers.cluster;

import dev.hustings.history.Event.Observation;
import org.jspecify.annotations.Nullable;

/**
 * What a node's process last took itself to be in one group. Saying the same again does not make a new role.
 *
 * @param kind never {@code VOTE}
 * @param term the last term that the process showed
 * @param first whether it is the first thing that the process said, which it may have read from its disk
 */
public record Role(
        String node,
        int incarnation,
        Observation.Kind kind,
        @Nullable Long term,
        long since,
        boolean first) {

    public boolean leads() {
        return kind == Observation.Kind.LEADER;
    }

    /** False where either term is not known. */
    public boolean isAheadOf(Role other) {
        return term != null && other.term != null && term > other.term;
    }
}
