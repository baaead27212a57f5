package dev.hustings.harness.client;

/**
 * A disturbance of your own, such as a transfer of leadership through an admin API. It lasts as long as the call, since
 * no heal can undo it. A class that a scenario names has a constructor without arguments.
 */
@FunctionalInterface
public interface Fault {
    /** Disturbs the node. An exception, or taking over 30 s, ends the run as unknown: catch those that you expect. */
    void inject(Endpoint node) throws Exception;
}
