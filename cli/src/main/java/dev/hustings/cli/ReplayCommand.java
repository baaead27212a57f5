package dev.hustings.cli;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.Store;
import dev.hustings.harness.StoredRun;
import dev.hustings.history.Names;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Run the recorded faults again, and say how often the same check fails.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ReplayCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "RUN_DIR", description = "A run's folder.")
    Path dir;

    @Option(names = "--times", paramLabel = "N", description = "How many runs. Default: 1.")
    int times = 1;

    @Option(names = "--out", paramLabel = "DIR", description = "An empty or new folder, to hold one folder a run.")
    @Nullable
    Path out;

    @Override
    public Integer call() {
        if (times < 1) {
            throw new ParameterException(spec.commandLine(), "--times must be at least 1");
        }
        StoredRun original = StoredRun.read(dir);
        Path parent = out == null ? null : Store.claim(out);
        // The folder may have been named by a `latest` link, which these runs move.
        String command = Output.command("replay", original.folder().dir());
        Output output = Output.of(spec);
        Verdict verdict = Verdict.VALID;
        int done = 0;
        int recurred = 0;
        while (done < times && !Interrupts.happened()) {
            Path folder = parent != null
                    ? parent.resolve(Integer.toString(done + 1))
                    : Store.next(ScenarioOptions.STORE, original.result().name());
            RunResult result = RunCommand.execute(
                    original.scenario(), new RunOptions(original.result().seed(), folder, command), output);
            output.line("  " + Names.of(result.verdict()) + ": " + result.headline());
            output.line("  Report: " + Output.shown(new RunFolder(folder).report()));
            if (result.failure() != null) {
                return Exit.BROKEN;
            }
            verdict = verdict.and(result.verdict());
            recurred += original.recursIn(result) ? 1 : 0;
            done++;
        }
        String count = " in " + recurred + " of " + done + " runs";
        output.line("");
        output.verdict(
                verdict,
                original.violation()
                                .map(check -> check.name() + " failed again" + count)
                                .orElse("the recorded run had failed no check")
                        + ". Real processes are not deterministic, so a replay may go differently.");
        return Exit.of(verdict);
    }
}
