package dev.hustings.node.raft;

/** Names a log entry. The first has index 1; index 0 with term 0 stands for the start of the log. */
public record Position(long index, long term) {}
