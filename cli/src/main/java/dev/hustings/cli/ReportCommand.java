package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import dev.hustings.history.format.Histories;
import dev.hustings.report.Reports;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.report.Text;
import dev.hustings.report.Totals;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Rebuild a run's report, or write an index over many runs.")
final class ReportCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "DIR", description = "A run's folder; or runs, hunts, shards and stores.")
    private List<Path> dirs = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to write the index (default: index.html in the first DIR).")
    private @Nullable Path out;

    @Override
    public Integer call() {
        try {
            for (Path dir : dirs) {
                if (!Files.isDirectory(dir)) {
                    throw new IOException(
                            dir + (Files.exists(dir) ? " is a file; name its folder" : ": no such folder"));
                }
            }
            RunFolder first = new RunFolder(dirs.get(0));
            return dirs.size() == 1 && out == null && Files.exists(first.history()) ? rebuild(first) : index();
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? ": permission denied" : "";
            spec.commandLine().getErr().println(Text.forTerminal(e.getMessage() + cause));
            return Exit.BAD_INPUT;
        }
    }

    /** A recorded verdict stands. A run that was killed has none, and is checked as far as it got. */
    private int rebuild(RunFolder folder) throws IOException {
        History history = Histories.read(folder.history());
        Header header = history.header();
        if (header == null) {
            throw new IOException(folder.history() + " is not a run's history; `hustings check --report` draws it");
        }
        RunResult result =
                Files.exists(folder.result()) ? RunResult.read(folder.result()) : afterwards(header, history);
        Reports.write(folder, history, result);
        show(result.verdict(), result.headline(), folder.report());
        return Exit.of(result.verdict());
    }

    /** The scenario's own checks cannot be run here, so even a whole history is not called valid. */
    private static RunResult afterwards(Header header, History history) {
        List<CheckResult> checks = new ArrayList<>(Checks.all(history));
        if (Checks.verdict(checks) == Verdict.VALID) {
            checks.add(new CheckResult("result", Verdict.UNKNOWN, "The run ended before its checks did"));
        }
        return new RunResult(header.name(), header.seed(), checks, "", null);
    }

    private int index() throws IOException {
        Path file = (out == null ? dirs.get(0).resolve("index.html") : out).toAbsolutePath();
        if (!file.toString().endsWith(".html") || Files.isDirectory(file)) {
            throw new IOException("--out takes the name of an .html file, and " + file + " is not one");
        }
        Totals totals = Reports.index(dirs, file);
        show(totals.verdict(), totals.summary(), file);
        return Exit.of(totals.verdict());
    }

    private void show(Verdict verdict, String summary, Path page) {
        spec.commandLine().getOut().println(Text.forTerminal(Names.of(verdict) + ": " + summary + "\nReport: " + page));
    }
}
