package dev.hustings.harness;

import dev.hustings.checkers.CheckResult;
import dev.hustings.harness.cluster.Folders;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Shrinker;
import dev.hustings.nemesis.Step;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shrinks an invalid run to a short script that fails the same check, by trying scripts on real clusters. */
public final class Shrink {
    public static final Duration BUDGET = Duration.ofMinutes(5);

    /** A scenario file, how many of its steps are faults, and how often it failed when tried. */
    public record Minimal(Path file, long faults, int failures, int tries) {}

    private final StoredRun run;
    private final CheckResult violation;
    private final Scenario scenario;
    private final Duration budget;
    private final Path file;
    private final Consumer<String> progress;
    private final Crew crew = new Crew();
    private final long began = System.nanoTime();
    private final AtomicInteger trials = new AtomicInteger();
    private volatile @Nullable String failure;

    /**
     * Prepares to write {@code minimal.yaml} in a folder.
     *
     * @throws ScenarioException if the run was not invalid or failed an expectation, or the file exists
     */
    public Shrink(StoredRun run, Duration budget, Path dir, Consumer<String> progress) {
        this.run = run;
        this.violation = run.violation()
                .orElseThrow(() ->
                        new ScenarioException(run.folder().dir() + " was not invalid, so there is nothing to shrink"));
        this.scenario = run.scenario().with("seed", null).with("fail-fast", true);
        this.budget = budget;
        this.file = new RunFolder(dir.toAbsolutePath()).minimal();
        this.progress = progress;
        if (violation.name().equals("expectations")) {
            throw new ScenarioException(
                    "an expectation holds only for its script as written, so a run that failed one cannot be shrunk");
        } else if (Files.exists(file)) {
            throw new ScenarioException(file + " exists, and is never overwritten; remove it, or name another folder");
        }
    }

    /** Ends the search early, with the best script so far. Any thread may call it. */
    public void interrupt() {
        crew.dismiss();
    }

    /** Empty if the run's faults never failed again. */
    public Optional<Minimal> run() {
        CompletableFuture.delayedExecutor(budget.toMillis(), TimeUnit.MILLISECONDS)
                .execute(crew::dismiss);
        try {
            Path scratch = Files.createTempDirectory(Files.createDirectories(file.resolveSibling("")), "trials");
            Optional<Shrinker.Result> found;
            try {
                found = Shrinker.shrink(
                        Scripts.withoutExpectations(
                                Objects.requireNonNullElse(scenario.plan().script(), List.of())),
                        trial(scratch));
            } finally {
                Folders.delete(scratch);
            }
            if (found.isEmpty() && failure != null) {
                throw new SandboxException(failure);
            }
            return found.isEmpty() ? Optional.empty() : Optional.of(write(found.get()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Shrinker.Trial trial(Path scratch) {
        return new Shrinker.Trial() {
            @Override
            public int failures(List<Step> script, int times) {
                Scenario candidate = scenario.script(script);
                var left = new AtomicInteger(times);
                var failures = new AtomicInteger();
                crew.each(Math.min(times, Hunt.Options.defaultJobs()), each -> {
                    while (left.getAndDecrement() > 0) {
                        failures.addAndGet(fails(candidate, scratch) ? 1 : 0);
                    }
                });
                progress.accept(Scripts.faults(script) + " faults in "
                        + Scripts.flatten(script).count() + " steps: failed " + failures + " of " + times);
                return failures.get();
            }

            @Override
            public double spent() {
                return crew.isDismissed() ? 1 : (double) (System.nanoTime() - began) / budget.toNanos();
            }
        };
    }

    private boolean fails(Scenario candidate, Path scratch) {
        int number = trials.incrementAndGet();
        Path dir = scratch.resolve(Integer.toString(number));
        // The first try makes the choices that the run made.
        long seed = run.result().seed() + number - 1;
        Optional<RunResult> result = Optional.empty();
        try {
            result = crew.run(candidate, new RunOptions(seed, dir, "", RunOptions.Keep.NOTHING, null));
        } catch (ScenarioException e) {
            // A system that has started before is not misdescribed, so this is one try that proves nothing.
            if (number == 1) {
                throw e;
            }
        }
        result.map(RunResult::failure).ifPresent(why -> {
            failure = "The harness failed: " + why;
            progress.accept(failure);
            crew.dismiss();
        });
        if (Files.exists(dir)) {
            Folders.delete(dir);
        }
        return result.filter(run::recursIn).isPresent();
    }

    private Minimal write(Shrinker.Result found) throws IOException {
        String comment = "Failed " + violation.name() + " in " + found.failures() + " of " + found.tries()
                + " tries. It was first seen as:\n" + violation.summary();
        Files.writeString(file, scenario.toYaml(comment, found.script(), List.of()), StandardOpenOption.CREATE_NEW);
        return new Minimal(file, Scripts.faults(found.script()), found.failures(), found.tries());
    }
}
