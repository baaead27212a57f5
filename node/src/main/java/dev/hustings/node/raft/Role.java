package dev.hustings.node.raft;

/** The three states of section 5.1. A node that asks for pre-votes is still a follower. */
public enum Role {
    FOLLOWER,
    CANDIDATE,
    LEADER
}
