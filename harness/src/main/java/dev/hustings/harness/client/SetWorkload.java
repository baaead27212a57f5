package dev.hustings.harness.client;

import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** Adds one new element after another, and reads them all at the end. Nothing overwrites a lost write and hides it. */
public final class SetWorkload implements Workload {
    private static final String KEY = "set";

    private final AtomicLong elements = new AtomicLong();

    @Override
    public String model() {
        return "set";
    }

    @Override
    public Operation next(Random random, boolean preferRead) {
        return new Operation(Operation.ADD, KEY, elements.incrementAndGet());
    }

    @Override
    public Optional<Operation> finalRead() {
        return Optional.of(new Operation(Operation.ELEMENTS, KEY, null));
    }
}
