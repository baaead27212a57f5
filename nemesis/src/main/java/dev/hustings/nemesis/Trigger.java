package dev.hustings.nemesis;

/**
 * What a script can wait for. Those that are happenings count from the last step that was not a sleep, so that one
 * which comes quickly is not missed.
 */
public enum Trigger {
    /** Some running node leads. */
    LEADER,
    /** A node leads in a later reign than the last that the script saw. */
    NEW_LEADER,
    /** A node stands. */
    CANDIDATE,
    /** A node becomes a follower. */
    FOLLOWER,
    /** A node votes for another. */
    VOTE,
    /** A node logs a line that matches. */
    LOG,
    /** A client's write, begun since the last step, is acknowledged. */
    WRITE,
    /** A client's read, begun since the last step, is answered. */
    READ,
    /** The liveness check has judged the present stretch, or the cluster is in no state to be judged. */
    SETTLED
}
