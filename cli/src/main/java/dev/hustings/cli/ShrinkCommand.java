package dev.hustings.cli;

import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.Shrink;
import dev.hustings.harness.StoredRun;
import dev.hustings.harness.text.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "shrink",
        description = "Find a minimal script that still fails, and write it as minimal.yaml.",
        footer =
                "%nExits with 1 (invalid) when it has written one, and with 2 (unknown) if the run never failed again.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ShrinkCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "RUN_DIR", description = "An invalid run's folder.")
    Path dir;

    @Option(names = "--budget", paramLabel = "D", description = "How long to try. Default: 5m.")
    Duration budget = Shrink.BUDGET;

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write it. Default: the run's folder.")
    @Nullable
    Path out;

    @Override
    public Integer call() {
        StoredRun run = StoredRun.read(dir);
        return Exit.of(shrink(run, budget, out != null ? out : run.folder().dir(), Output.of(spec)));
    }

    static Verdict shrink(StoredRun run, Duration budget, Path dir, Output output) {
        var shrink = new Shrink(run, budget, dir, line -> output.line("  " + line));
        output.line("Shrinking for up to " + Durations.format(budget) + "; Ctrl-C keeps the best script so far");
        Optional<Shrink.Minimal> found = Interrupts.during(shrink::run, shrink::interrupt);
        output.line("");
        if (found.isEmpty()) {
            output.line(
                    "The run's faults did not fail again, so there is no minimal script. The run's own verdict stands.");
            output.line("Report: " + Output.shown(run.folder().report()));
            return Verdict.UNKNOWN;
        }
        Shrink.Minimal minimal = found.get();
        output.verdict(Verdict.INVALID, run.result().headline());
        output.line("Shrunk to " + Phrases.count(minimal.faults(), "fault") + ", which failed " + minimal.failures()
                + " times in " + minimal.tries());
        output.line("Report: " + Output.shown(run.folder().report()));
        output.line("Repeat: " + Output.command("run", minimal.file()));
        return Verdict.INVALID;
    }
}
