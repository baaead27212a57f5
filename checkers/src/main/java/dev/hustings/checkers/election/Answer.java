package dev.hustings.checkers.election;

/** An operation or a probe that succeeded. */
record Answer(String node, long invokedAt, long time, boolean write) {}
