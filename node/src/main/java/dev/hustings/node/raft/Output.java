package dev.hustings.node.raft;

/** What a node tells the world. Called in order, and only from {@link Raft#flush}, once the disk agrees. */
public interface Output {
    /** Must not block. May drop the message. */
    void send(String to, Message message);

    /** At the start, and at each change of role or term. */
    void became(Role role, long term);

    void voted(String candidate, long term);
}
