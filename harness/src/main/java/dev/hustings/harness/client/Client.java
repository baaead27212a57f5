package dev.hustings.harness.client;

/**
 * A connection to one node, used by one thread at a time. A class that a scenario names has a public constructor that
 * takes an {@link Endpoint}.
 *
 * <p>A client must never retry a write by itself, since the first try may yet happen. It needs no timeout of its own:
 * the harness abandons one that is late, interrupts its thread, and closes it from another.
 */
public interface Client {
    /** Does the operation. An exception means that it may have happened, and the client is then replaced. */
    Outcome invoke(Operation operation) throws Exception;

    default void close() throws Exception {}
}
