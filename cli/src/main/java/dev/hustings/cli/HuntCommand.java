package dev.hustings.cli;

import dev.hustings.harness.Hunt;
import dev.hustings.harness.Shrink;
import dev.hustings.harness.StoredRun;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.Names;
import dev.hustings.report.Reports;
import dev.hustings.sandbox.SandboxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "hunt", description = "Many runs, until one is invalid or the budget is spent; then shrink it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class HuntCommand implements Callable<Integer> {
    enum Keep {
        FAILED,
        ALL
    }

    @Spec
    CommandSpec spec;

    @Mixin
    ScenarioOptions options;

    @Option(names = "--budget", paramLabel = "D", description = "How long to hunt, shrinking apart. Default: 5m.")
    Duration budget = Hunt.Options.BUDGET;

    @Option(names = "--jobs", paramLabel = "N", description = "Runs side by side. Default: one a core, up to 16.")
    String jobs = "";

    @Option(names = "--shard", paramLabel = "I/N", description = "Take every Nth seed, from the Ith; I counts from 0.")
    String shard = "0/1";

    @Option(names = "--no-shrink", description = "Stop at the invalid run.")
    boolean noShrink;

    @Option(names = "--max-unknown", paramLabel = "SHARE", description = "Unknown runs to tolerate. Default: 20%%.")
    String maxUnknown = Double.toString(Hunt.Options.MAX_UNKNOWN);

    @Option(names = "--keep", paramLabel = "failed|all", description = "Which runs' folders to keep. Default: failed.")
    Keep keep = Keep.FAILED;

    @Override
    public Integer call() {
        Scenario scenario = options.scenario();
        Hunt.Options how = how(options.seed(scenario));
        Path dir = options.dir(scenario);
        Output output = Output.of(spec);
        var hunt = new Hunt(
                scenario,
                how,
                dir,
                run -> output.line(String.format(
                        Locale.ROOT,
                        "  seed %d  %5.1f s  %-8s %s",
                        run.seed(),
                        run.elapsedMillis() / 1e3,
                        Names.of(run.verdict()),
                        run.summary())));
        output.line("Hunting " + scenario.plan().name() + " for up to " + Durations.format(budget) + ", " + how.jobs()
                + " at a time, from seed " + how.seed());
        Hunt.Outcome outcome = Interrupts.during(hunt::run, hunt::interrupt);
        if (outcome.found() == null) {
            output.line("");
            output.verdict(outcome.result().verdict(), outcome.result().summary());
            output.line("Report: " + Output.shown(dir.resolve("index.html")));
            String more = "--budget " + Durations.format(budget) + (how.shards() > 1 ? " --shard " + shard : "");
            output.line("Repeat: " + options.repeat("hunt", how.seed(), more.split(" ", -1)));
            output.summarize(Reports.markdown(outcome.result()));
            return outcome.failure() != null
                    ? Exit.BROKEN
                    : Exit.of(outcome.result().verdict());
        }
        StoredRun found = StoredRun.read(outcome.found());
        output.result(found.result(), found.folder());
        if (!noShrink && !Interrupts.happened()) {
            output.line("");
            try {
                ShrinkCommand.shrink(found, Shrink.BUDGET, outcome.found(), output);
            } catch (SandboxException | ScenarioException e) {
                output.line("Not shrunk: " + e.getMessage()); // the hunt's verdict stands
            }
        }
        return Exit.of(outcome.result().verdict());
    }

    private Hunt.Options how(long seed) {
        String[] parts = shard.split("/", -1);
        if (parts.length != 2) {
            throw new ParameterException(spec.commandLine(), "--shard takes I/N, such as 0/4");
        }
        int shards = ScenarioOptions.value("--shard", parts[1]).integer(1, 1_000_000);
        return new Hunt.Options(
                seed,
                budget,
                jobs.isEmpty()
                        ? Hunt.Options.defaultJobs()
                        : ScenarioOptions.value("--jobs", jobs).integer(1, 256),
                ScenarioOptions.value("--shard", parts[0]).integer(0, shards - 1),
                shards,
                ScenarioOptions.value("--max-unknown", maxUnknown).number(0, 1),
                keep == Keep.ALL);
    }
}
