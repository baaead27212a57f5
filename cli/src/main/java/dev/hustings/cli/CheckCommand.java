package dev.hustings.cli;

import dev.hustings.checkers.Verdict;
import dev.hustings.history.format.BadHistoryException;
import dev.hustings.history.format.EdnReader;
import dev.hustings.report.Reports;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Check recorded histories: a run's, or Jepsen's as EDN, JSON or log lines.")
final class CheckCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE_OR_RUN_DIR", description = "The format is told from the content.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = "--model",
            paramLabel = "M",
            description = "register, cas-register, kv, mutex, multi-register, set or counter"
                    + " (default: a run's own, or else cas-register).")
    private @Nullable String model;

    @Option(names = "--timeout", paramLabel = "D", description = "The time allowed for each history (default: 1m).")
    private @Nullable Duration timeout;

    @Option(names = "--independent", description = "Read values as Jepsen's [key value] tuples.")
    private boolean independent;

    @Option(names = "--initial", paramLabel = "VALUE", description = "The starting state, as EDN, if it is not empty.")
    private @Nullable String initial;

    @Option(names = "--order", description = "For a valid history, print an order of its operations that proves it.")
    private boolean order;

    @Option(names = "--json", description = "Print one JSON object for each history.")
    private boolean json;

    @Option(names = "--report", paramLabel = "FILE", description = "Draw the one history as an HTML page.")
    private @Nullable Path report;

    @Option(names = "--knossos", paramLabel = "CLASSPATH", description = "Ask your copy of Knossos too.")
    private @Nullable String knossos;

    /**
     * The command for an everyday command line, or null to leave it, and every mistake, to picocli. Loading picocli
     * takes longer than checking most histories, since its classes are too old for a class-data archive.
     */
    static @Nullable CheckCommand ifPlain(String... args) {
        if (args.length == 0 || !args[0].equals("check")) {
            return null;
        }
        var command = new CheckCommand();
        for (int i = 1; i < args.length; i++) {
            boolean valueFollows = i + 1 < args.length && !args[i + 1].startsWith("-");
            if (!args[i].startsWith("-")) {
                command.inputs.add(args[i]);
            } else if (args[i].equals("--json") && !command.json) {
                command.json = true;
            } else if (args[i].equals("--independent") && !command.independent) {
                command.independent = true;
            } else if (args[i].equals("--model") && command.model == null && valueFollows) {
                command.model = args[++i];
            } else {
                return null;
            }
        }
        return command.inputs.isEmpty() ? null : command;
    }

    @Override
    public Integer call() throws InterruptedException {
        return run(spec.commandLine().getOut(), spec.commandLine().getErr());
    }

    int run(PrintWriter out, PrintWriter err) throws InterruptedException {
        FileChecker checker;
        try {
            if (report != null && inputs.size() > 1) {
                throw new IllegalArgumentException("--report draws one history, but " + inputs.size() + " were named");
            }
            checker = new FileChecker(model, independent, initialState(), timeout, order, knossos);
        } catch (IllegalArgumentException e) {
            return refuse(e, err);
        }
        Verdict gravest = Verdict.VALID;
        boolean refused = false;
        for (String input : inputs) {
            try {
                gravest = gravest.and(check(checker, input, out));
            } catch (BadHistoryException | IOException | IllegalArgumentException e) {
                refuse(e, err);
                refused = true;
            }
        }
        return refused ? Exit.BAD_INPUT : Exit.of(gravest);
    }

    private Verdict check(FileChecker checker, String input, PrintWriter out) throws IOException, InterruptedException {
        CheckedFile checked = checker.check(input);
        if (json) {
            CheckJson.print(checked, out);
        } else {
            CheckText.print(checked, out);
        }
        out.flush();
        if (report != null && checked.file() != null) {
            try {
                Reports.writePage(checked.file().history(), checked.results(), input, report.toAbsolutePath());
            } catch (IOException e) {
                throw new IOException(
                        "cannot write the report " + report + " ("
                                + (e instanceof FileSystemException ? e : e.getMessage()) + ")",
                        e);
            }
        }
        return checked.verdict();
    }

    private @Nullable Object initialState() {
        if (initial == null) {
            return null;
        }
        try {
            // As EDN, the 0 of {"x":0} would be the keyword :0.
            if (initial.strip().startsWith("{") && initial.contains("\":")) {
                throw new IllegalArgumentException("that is JSON");
            }
            return EdnReader.value(initial);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "--initial takes one EDN value, such as 0, '\"a b\"' or '{:x 0}': " + e.getMessage(), e);
        }
    }

    private static int refuse(Exception cause, PrintWriter err) {
        err.println(CheckText.oneLine("hustings check: " + cause.getMessage()));
        err.flush();
        return Exit.BAD_INPUT;
    }
}
