package dev.hustings.harness.client;

import java.util.Optional;
import java.util.Random;

/** Chooses the operations of one run. Several threads call it at once. */
public interface Workload {
    /** The name of the model that the operations follow. */
    String model();

    /**
     * A client's next operation.
     *
     * @param preferRead whether a read would show more now: the client only reads, or has just been through a fault
     */
    Operation next(Random random, boolean preferRead);

    /** Hears how an operation ended. */
    default void completed(Operation operation, Outcome outcome) {}

    /** What to do on each node once the cluster has recovered, to see what survived. */
    default Optional<Operation> finalRead() {
        return Optional.empty();
    }
}
