package dev.hustings.harness.client;

import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** Reads, writes and compare-and-sets. No value is written twice, so every read names the write that it saw. */
public final class RegisterWorkload implements Workload {
    /** Above the values that scripts are likely to write. */
    private final AtomicLong values = new AtomicLong(1000);

    private final AtomicLongArray lastSeen;
    private final boolean cas;

    public RegisterWorkload(int keys, boolean cas) {
        this.lastSeen = new AtomicLongArray(keys);
        this.cas = cas;
    }

    @Override
    public Operation next(Random random, boolean preferRead) {
        int key = random.nextInt(lastSeen.length());
        int choice = random.nextInt(6);
        if (preferRead || choice == 0) {
            return new Operation(Operation.READ, (long) key, null);
        }
        return cas && choice <= 2 && lastSeen.get(key) != 0
                ? Operation.cas((long) key, lastSeen.get(key), values.incrementAndGet())
                : new Operation(Operation.WRITE, (long) key, values.incrementAndGet());
    }

    @Override
    public void completed(Operation operation, Outcome outcome) {
        if (outcome instanceof Outcome.Ok ok
                && operation.key() instanceof Long key
                && (operation.isRead() ? ok.value() : operation.to()) instanceof Long value) {
            lastSeen.set(key.intValue(), value);
        }
    }

    @Override
    public Optional<Operation> finalRead() {
        return Optional.of(new Operation(Operation.READ, 0L, null));
    }
}
