package dev.hustings.harness.client;

import java.util.Optional;
import java.util.Random;

/** Chooses the operations of one run. Several threads call it at once. */
public interface Workload {
    /** The name of the built-in model that the operations follow, unless the scenario gives a model of its own. */
    default String model() {
        return "cas-register";
    }

    /**
     * A client's next operation.
     *
     * @param preferRead whether a read would show more now: the client only reads, or has just been through a fault
     */
    Operation next(Random random, boolean preferRead);

    /** Hears how an operation ended. */
    default void completed(Operation operation, Outcome outcome) {}

    /**
     * The write by which the harness sees whether the cluster makes progress. It is not in the history, so it must not
     * touch what the other operations do.
     */
    default Operation probe(long number) {
        return Operation.probe(number);
    }

    /** What to do on each node once the cluster has recovered, to see what survived. */
    default Optional<Operation> finalRead() {
        return Optional.empty();
    }
}
