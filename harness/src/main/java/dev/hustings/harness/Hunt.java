package dev.hustings.harness;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.cluster.Folders;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.harness.text.Words;
import dev.hustings.history.FaultKind;
import dev.hustings.nemesis.strategy.Experience;
import dev.hustings.report.HuntResult;
import dev.hustings.report.Reports;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Many seeded runs, side by side, until one is invalid or the budget is spent. */
public final class Hunt {
    /** The chance that a later run leaves out a kind of fault, so that it cannot mask what the others would show. */
    private static final double LEAVE_OUT = 0.2;

    /**
     * How to hunt.
     *
     * @param seed the first run's; later runs count up from it
     * @param shard which of every {@code shards} seeds this hunt takes, from 0
     * @param maxUnknown the share of unknown runs beyond which the hunt is itself unknown
     * @param keepAll whether valid runs' folders are kept too
     */
    public record Options(
            long seed, Duration budget, int jobs, int shard, int shards, double maxUnknown, boolean keepAll) {
        public static final Duration BUDGET = Duration.ofMinutes(5);
        public static final double MAX_UNKNOWN = 0.2;

        public Options(long seed, Duration budget) {
            this(seed, budget, defaultJobs(), 0, 1, MAX_UNKNOWN, false);
        }

        /** As many runs as this machine can do at once without starving their nodes. */
        public static int defaultJobs() {
            return Math.min(16, Runtime.getRuntime().availableProcessors());
        }
    }

    /**
     * What a hunt came to.
     *
     * @param found the invalid run's folder, if there is one
     * @param failure why the harness itself failed, if it did
     */
    public record Outcome(
            HuntResult result,
            @Nullable Path found,
            @Nullable String failure) {}

    private final Scenario scenario;
    private final Options options;
    private final Path dir;
    private final Consumer<HuntResult.Run> progress;
    private final Crew crew = new Crew();
    private final Experience experience = new Experience();
    private final List<HuntResult.Run> runs = new ArrayList<>();
    private final long began = System.nanoTime();
    private int started;
    private boolean interrupted;
    private @Nullable String failure;

    /** The folder must be empty or absent. The listener hears of each run as it ends, one at a time. */
    public Hunt(Scenario scenario, Options options, Path dir, Consumer<HuntResult.Run> progress) {
        this.scenario = scenario.with("fail-fast", true);
        this.options = options;
        this.dir = Store.claim(dir);
        this.progress = progress;
    }

    /** Ends the hunt early. Any thread may call it. */
    public synchronized void interrupt() {
        interrupted = true;
        crew.dismiss();
    }

    /** Hunts, and writes {@code result.json} and {@code index.html}. */
    public Outcome run() {
        try {
            crew.each(options.jobs(), each -> {
                do {
                    runOne();
                } while (!crew.isDismissed() && left().toSeconds() > 0);
            });
        } catch (SandboxException | UncheckedIOException e) {
            broke(e);
        }
        return conclude();
    }

    /** Once there are runs to tell of, the hunt's result is still written, so that an index of shards shows the failure. */
    private synchronized void broke(RuntimeException cause) {
        if (runs.isEmpty()) {
            throw cause;
        }
        failure = String.valueOf(cause.getMessage());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }

    private Duration left() {
        return options.budget().minus(elapsed());
    }

    private void runOne() {
        int number;
        synchronized (this) {
            number = started++;
        }
        long seed = options.seed() + (long) number * options.shards() + options.shard();
        Path folder = dir.resolve("seed-" + seed);
        String command = Words.hustings(List.of("replay", folder.toString()));
        long start = elapsed().toMillis();
        Optional<RunResult> result;
        try {
            result = crew.run(
                    vary(number, seed),
                    new RunOptions(
                            seed,
                            folder,
                            command,
                            options.keepAll() ? RunOptions.Keep.REPORTS : RunOptions.Keep.FAILURES,
                            experience));
        } catch (ScenarioException e) {
            // A system that has started before is not misdescribed, so this is one bad run among others.
            if (number < options.jobs() || !Files.exists(new RunFolder(folder).result())) {
                throw e;
            }
            result = Optional.of(new RunResult(
                    "",
                    seed,
                    List.of(new CheckResult("coverage", Verdict.UNKNOWN, String.valueOf(e.getMessage()))),
                    command,
                    null));
        }
        result.ifPresent(run -> ended(run, folder, elapsed().toMillis() - start));
    }

    /** Gives a random run its own mix of faults, and a length that leaves no scrap of the budget. */
    private Scenario vary(int number, long seed) {
        if (scenario.plan().script() != null) {
            return scenario;
        }
        Duration usual = scenario.plan().duration();
        Duration left = left().compareTo(Duration.ofSeconds(1)) < 0 ? Duration.ofSeconds(1) : left();
        Scenario timed = scenario.duration(left.compareTo(usual.plus(usual.dividedBy(2))) < 0 ? left : usual);
        var random = new SplittableRandom(seed).split();
        List<FaultKind> kinds = scenario.plan().faults().stream()
                .sorted()
                .filter(kind -> number < 2 * options.jobs() || random.nextDouble() >= LEAVE_OUT)
                .toList();
        return kinds.size() < 3 ? timed : timed.with("faults", kinds);
    }

    private synchronized void ended(RunResult result, Path folder, long millis) {
        Verdict verdict = result.verdict();
        boolean calledOff = crew.isDismissed() && verdict == Verdict.UNKNOWN && result.failure() == null;
        if ((calledOff && !interrupted) || (verdict == Verdict.VALID && !options.keepAll())) {
            Folders.delete(folder);
        }
        if (calledOff && !interrupted) {
            return;
        }
        String check = verdict == Verdict.VALID
                ? null
                : result.decisive().map(CheckResult::name).orElse(null);
        var run = new HuntResult.Run(
                dir.relativize(folder).toString(), result.seed(), verdict, check, result.headline(), millis);
        runs.add(run);
        progress.accept(run);
        failure = failure != null ? failure : result.failure();
        if (verdict == Verdict.INVALID || failure != null) {
            crew.dismiss();
        }
    }

    private synchronized Outcome conclude() {
        Optional<HuntResult.Run> found =
                runs.stream().filter(run -> run.verdict() == Verdict.INVALID).findFirst();
        long unknown =
                runs.stream().filter(run -> run.verdict() == Verdict.UNKNOWN).count();
        String time = String.format(Locale.ROOT, "%.1f s", elapsed().toMillis() / 1e3);
        Verdict verdict = found.isPresent()
                ? Verdict.INVALID
                : interrupted
                                || failure != null
                                || unknown == runs.size()
                                || unknown > options.maxUnknown() * runs.size()
                        ? Verdict.UNKNOWN
                        : Verdict.VALID;
        String summary = found.map(run -> run.summary() + " (" + run.check() + ", found in " + time + ")")
                .orElse((failure != null ? "The harness failed: " + failure + ". " : interrupted ? "Interrupted. " : "")
                        + "No violation in " + time + ": " + (runs.size() - unknown) + " valid and " + unknown
                        + " unknown runs, which reached " + experience.states() + " distinct states");
        var result = new HuntResult(
                scenario.plan().name(),
                options.seed(),
                verdict,
                summary,
                elapsed().toMillis(),
                List.copyOf(runs));
        try {
            result.write(dir.resolve("result.json"));
            if (!runs.isEmpty()) {
                Reports.index(List.of(dir), dir.resolve("index.html"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Outcome(result, found.map(run -> dir.resolve(run.folder())).orElse(null), failure);
    }
}
