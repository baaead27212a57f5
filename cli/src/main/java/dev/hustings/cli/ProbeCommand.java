package dev.hustings.cli;

import dev.hustings.checkers.Phrases;
import dev.hustings.harness.Run;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.Store;
import dev.hustings.harness.probe.Finding;
import dev.hustings.harness.probe.Probe;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "probe",
        description = "Start a scenario without faults, and show what its patterns match and its client gets.",
        footer = "%nExit codes: 0 if the scenario is ready to run, 254 if it has a problem.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ProbeCommand implements Callable<Integer> {
    private static final String INDENT = " ".repeat(28);

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "SCENARIO", description = "A scenario file.")
    Path file;

    @Option(names = "--out", paramLabel = "DIR", description = "An empty or new folder. Default: under store/.probes.")
    @Nullable
    Path out;

    @Override
    public Integer call() {
        Scenario scenario = Scenario.read(file);
        Plan plan = scenario.plan();
        Path dir = out != null ? out : Store.next(ScenarioOptions.STORE.resolve(".probes"), plan.name());
        Output output = Output.of(spec);
        output.line(
                "Probing " + plan.name() + " on " + Phrases.count(plan.nodes().size(), "node") + ", without faults\n");
        try (Run run = Run.open(scenario, new RunOptions(0, dir, Output.command("probe", file)), false)) {
            List<Finding> findings = Interrupts.during(() -> Probe.of(run), () -> run.interrupt("stopped by the user"));
            findings.forEach(finding -> show(finding, output));
            output.line("\nLogs: " + Output.shown(run.folder().data("")));
            if (findings.stream().noneMatch(finding -> finding.level() == Finding.Level.PROBLEM)) {
                output.line("READY. Next: " + Output.command("run", file));
                return 0;
            }
            output.line("NOT READY. Mend the first problem, and probe again.");
            return run.cluster().recorder().failure().isPresent() ? Exit.BROKEN : Exit.BAD_INPUT;
        }
    }

    private static void show(Finding finding, Output output) {
        output.line(String.format(
                Locale.ROOT, "  %-8s %-16s %s", Names.of(finding.level()), finding.topic(), finding.text()));
        finding.lines().forEach(line -> output.line(INDENT + "  " + line));
        if (finding.change() != null) {
            output.line(INDENT + finding.change());
        }
    }
}
