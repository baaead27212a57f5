package dev.hustings.harness.client;

/** Opens a system's clients. Any thread may call it. */
@FunctionalInterface
public interface ClientFactory {
    /** An exception means that nothing was sent. */
    Client open(Endpoint endpoint) throws Exception;

    /** Does what is slow, such as fetching a library, before a run's nodes start. */
    default void prepare() {}

    /** Whether the clients can do this kind of operation. */
    default boolean supports(String f) {
        return true;
    }
}
