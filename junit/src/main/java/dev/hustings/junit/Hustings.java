package dev.hustings.junit;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.Hunt;
import dev.hustings.harness.Run;
import dev.hustings.harness.Shrink;
import dev.hustings.harness.StoredRun;
import dev.hustings.harness.record.Chores;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.report.HuntResult;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** The commands of the command line, for one invocation of a {@link FaultTest}. */
public final class Hustings {
    private final Settings settings;
    private final Judge judge;
    private final long seed;
    private volatile boolean used;

    Hustings(Judge judge, long seed) {
        this.settings = judge.settings();
        this.judge = judge;
        this.seed = seed;
    }

    /** This invocation's seed. */
    public long seed() {
        return seed;
    }

    boolean used() {
        return used;
    }

    /**
     * Does one run.
     *
     * @throws AssertionError unless it is valid, or fails the check that the test expects to fail
     */
    public StoredRun run(Scenario scenario) {
        return judged(execute(settings.apply(scenario), seed));
    }

    /**
     * Does runs until one is invalid or the budget is spent. The property {@code hustings.budget} overrides the budget.
     *
     * @return the invalid run, which there can only be if the test expects a check to fail
     * @throws AssertionError if it finds something else than the test expects, or too many runs are unknown
     */
    public Optional<StoredRun> hunt(Scenario scenario, Duration budget) {
        Path dir = settings.newFolder();
        var hunt = new Hunt(settings.apply(scenario), new Hunt.Options(seed, settings.budget(budget)), dir, run -> {});
        Hunt.Outcome outcome = interruptibly(hunt::run, hunt::interrupt);
        Path found = outcome.found();
        if (found != null) {
            StoredRun run = StoredRun.read(found);
            judge.publish(run.folder().report());
            return Optional.of(judged(run));
        }
        Path index = dir.resolve("index.html");
        judge.publish(index);
        HuntResult result = outcome.result();
        if (result.verdict() != Verdict.VALID || !judge.expected().isEmpty()) {
            throw new AssertionError(judge.unmet() + Judge.verdict(result.verdict(), result.summary()) + "\n"
                    + judge.whereabouts(index, seed));
        }
        return Optional.empty();
    }

    /** Runs the recorded faults again, and returns in how many of the runs the same check failed. */
    public int replay(StoredRun run, int times) {
        int recurred = 0;
        for (int i = 0; i < times; i++) {
            RunResult again = execute(run.scenario(), run.result().seed()).result();
            if (again.failure() != null) {
                throw new IllegalStateException(again.headline());
            }
            recurred += run.recursIn(again) ? 1 : 0;
        }
        return recurred;
    }

    /**
     * Looks for a minimal script that fails the same check, and writes it beside the run as {@code minimal.yaml}.
     *
     * @return empty if the run's faults never failed again
     */
    public Optional<Shrink.Minimal> shrink(StoredRun run, Duration budget) {
        Path dir = Files.exists(run.folder().minimal())
                ? settings.newFolder()
                : run.folder().dir();
        var shrink = new Shrink(run, budget, dir, progress -> {});
        return interruptibly(shrink::run, shrink::interrupt);
    }

    private StoredRun execute(Scenario scenario, long runSeed) {
        try (Run run = Run.open(scenario, settings.newRun(runSeed), false)) {
            RunResult result = interruptibly(run::execute, () -> run.interrupt("the test was interrupted"));
            RunFolder folder = run.folder();
            judge.publish(folder.report());
            return new StoredRun(folder, result.failure() == null ? Scenario.read(folder.replay()) : scenario, result);
        }
    }

    private StoredRun judged(StoredRun run) {
        judge.objection(run.result(), run.folder(), seed).ifPresent(message -> {
            throw new AssertionError(message);
        });
        return run;
    }

    /** A timeout interrupts the test's thread. The work is on another, so that it can still clean up and report. */
    private <T> T interruptibly(Supplier<T> work, Runnable stop) {
        used = true;
        // Waiting on a CompletableFuture would make JUnit's pool start another test, beyond its parallelism.
        var result = new FutureTask<>(work::get);
        CompletableFuture<?> ended = CompletableFuture.runAsync(
                result, job -> Chores.daemon("test", job).start());
        try {
            return result.get();
        } catch (InterruptedException e) {
            stop.run();
            ended.join();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The test was interrupted, so its runs were ended early", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }
}
