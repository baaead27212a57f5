package dev.hustings.node.raft;

/** What a client may ask of the store. */
public sealed interface Request {
    record Get(String key) implements Request {}

    record Put(String key, String value) implements Request, Command {}

    /** Fails on an absent key. */
    record CompareAndSet(String key, String expected, String value) implements Request, Command {}
}
