package dev.hustings.cli;

import dev.hustings.checkers.Phrases;
import dev.hustings.harness.Run;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Durations;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "One run: start the cluster, inject faults, heal, check, report.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class RunCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ScenarioOptions options;

    @Option(names = "--keep-data", description = "Keep the nodes' data folders even if the run is valid.")
    boolean keepData;

    @Override
    public Integer call() {
        Scenario scenario = options.scenario();
        long seed = options.seed(scenario);
        Path dir = options.dir(scenario);
        var run = new RunOptions(
                seed,
                dir,
                options.repeat("run", seed),
                keepData ? RunOptions.Keep.DATA : RunOptions.Keep.REPORTS,
                null);
        Output output = Output.of(spec);
        RunResult result = execute(scenario, run, output);
        output.result(result, new RunFolder(dir));
        return Exit.of(result);
    }

    /** Does a run while showing its progress, and ends it early on Ctrl-C. */
    static RunResult execute(Scenario scenario, RunOptions options, Output output) {
        Plan plan = scenario.plan();
        output.line(
                "Running " + plan.name() + " on " + Phrases.count(plan.nodes().size(), "node") + ", "
                        + (plan.script() != null ? "by its script" : "for " + Durations.format(plan.duration()))
                        + ", with seed " + options.seed());
        try (Run run = Run.open(scenario, options, false);
                var unused = new Progress(run, output.out())) {
            return Interrupts.during(run::execute, () -> run.interrupt("stopped by the user"));
        }
    }
}
