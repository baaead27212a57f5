package dev.hustings.harness;

import dev.hustings.harness.record.Chores;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.report.RunResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Does runs side by side, and can call them all off. Any thread may call it. */
final class Crew {
    private final Set<Run> running = new HashSet<>();
    private boolean dismissed;

    /** Empty if the crew was dismissed before the run could begin. */
    Optional<RunResult> run(Scenario scenario, RunOptions options) {
        if (isDismissed()) {
            return Optional.empty();
        }
        try (Run run = Run.open(scenario, options, false)) {
            synchronized (this) {
                running.add(run);
                if (dismissed) {
                    run.interrupt("called off");
                }
            }
            try {
                return Optional.of(run.execute());
            } finally {
                synchronized (this) {
                    running.remove(run);
                }
            }
        }
    }

    synchronized void dismiss() {
        dismissed = true;
        running.forEach(run -> run.interrupt("called off"));
    }

    synchronized boolean isDismissed() {
        return dismissed;
    }

    /** Does the job on this many threads and waits for them all. If one throws, the others are called off. */
    void each(int jobs, Consumer<Crew> job) {
        List<CompletableFuture<?>> all = new ArrayList<>();
        for (int i = 0; i < jobs; i++) {
            all.add(CompletableFuture.runAsync(
                            () -> job.accept(this),
                            work -> Chores.daemon("job", work).start())
                    .whenComplete((done, failure) -> {
                        if (failure != null) {
                            dismiss();
                        }
                    }));
        }
        try {
            CompletableFuture.allOf(all.toArray(CompletableFuture[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
