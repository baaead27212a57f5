package dev.hustings.node.raft;

/** The replaceable parts of a node. */
public record Parts(Rules rules, Storage storage, Clock clock) {}
