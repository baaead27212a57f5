package dev.hustings.checkers.linear;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs searches side by side until one is invalid. Each round allows the undecided ones more work, so that hard keys
 * cannot starve one that is plainly invalid. Work is counted, not timed, so the same key is reported on any machine.
 */
final class Rounds {
    private static final int FIRST_WORK_PER_OPERATION = 300;
    private static final int GROWTH = 8;
    private static final int OPERATIONS_WORTH_A_THREAD = 5_000;
    private static final long EXPLANATION_WORK = 50_000_000;
    private static final long EXPLANATION_NANOS = 2_000_000_000;

    /** A search that reached a limit. */
    record Undecided(Search search, Budget.Limit limit) {}

    private final Thread caller = Thread.currentThread();
    private final long deadlineNanos;
    private final boolean keepOrder;
    private List<Search> waiting;
    private @Nullable Undecided undecided;

    // The round in progress.
    private final AtomicInteger nextIndex = new AtomicInteger();
    private final AtomicInteger firstInvalid = new AtomicInteger();
    private Budget.@Nullable Limit[] limits = {};
    private long workPerOperation = FIRST_WORK_PER_OPERATION;
    private int threads = 1;

    Rounds(List<Search> searches, long deadlineNanos, boolean keepOrder) {
        this.waiting = searches;
        this.deadlineNanos = deadlineNanos;
        this.keepOrder = keepOrder;
    }

    Optional<Search> findInvalid() {
        for (; !waiting.isEmpty(); workPerOperation *= GROWTH) {
            round();
            if (firstInvalid.get() < waiting.size()) {
                return Optional.of(waiting.get(firstInvalid.get()));
            }
            List<Search> again = new ArrayList<>();
            for (int i = 0; i < limits.length; i++) {
                Budget.Limit limit = limits[i];
                if (limit == Budget.Limit.WORK) {
                    again.add(waiting.get(i));
                } else if (limit != null && undecided == null) {
                    undecided = new Undecided(waiting.get(i), limit);
                }
            }
            waiting = again;
        }
        return Optional.empty();
    }

    /** The first search that was given up, if any was. */
    @Nullable
    Undecided undecided() {
        return undecided;
    }

    Explanation explain(Search invalid) {
        threads = 1;
        return invalid.explain(new Budget(caller, System.nanoTime() + EXPLANATION_NANOS, bytes(), EXPLANATION_WORK));
    }

    private long bytes() {
        return Runtime.getRuntime().maxMemory() / 3 / threads;
    }

    private void round() {
        long operations = 0;
        for (Search search : waiting) {
            operations += search.calls().size();
        }
        boolean small = operations * workPerOperation < OPERATIONS_WORTH_A_THREAD * FIRST_WORK_PER_OPERATION;
        threads = small ? 1 : Math.min(waiting.size(), Runtime.getRuntime().availableProcessors());
        nextIndex.set(0);
        firstInvalid.set(waiting.size());
        limits = new Budget.Limit[waiting.size()];
        if (threads == 1) {
            work();
            return;
        }
        List<CompletableFuture<?>> workers = new ArrayList<>();
        for (int i = 1; i < threads; i++) {
            workers.add(CompletableFuture.runAsync(this::work, task -> new Thread(task, "hustings-check").start()));
        }
        work();
        try {
            workers.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException fromModel ? fromModel : e;
        }
    }

    private void work() {
        for (int i = nextIndex.getAndIncrement(); i < firstInvalid.get(); i = nextIndex.getAndIncrement()) {
            Search search = waiting.get(i);
            long work = waiting.size() == 1
                    ? Budget.UNLIMITED
                    : workPerOperation * (search.calls().size() + 100);
            try {
                if (!search.run(new Budget(caller, deadlineNanos, bytes(), work), keepOrder)) {
                    firstInvalid.accumulateAndGet(i, Math::min);
                }
            } catch (Budget.Spent e) {
                limits[i] = e.limit;
            } catch (OutOfMemoryError e) {
                // The budget cannot know how large a user's states are. All that the search held is garbage now.
                limits[i] = Budget.Limit.MEMORY;
            }
        }
    }
}
