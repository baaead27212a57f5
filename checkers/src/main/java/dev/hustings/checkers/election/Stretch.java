package dev.hustings.checkers.election;

import dev.hustings.checkers.cluster.Calm;

/** A time in which the cluster stays calm in one and the same way. */
record Stretch(long start, Calm calm) {

    /** When the deadline starts to run, for a cluster that was last known to be well at the given time. */
    long countsFrom(long lastWell) {
        return Math.max(lastWell, Math.max(start, calm.settledAt()));
    }
}
