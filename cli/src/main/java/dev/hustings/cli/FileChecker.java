package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.linear.Analysis;
import dev.hustings.checkers.linear.Checker;
import dev.hustings.checkers.linear.InconsistentHistoryException;
import dev.hustings.checkers.linear.OperationChecks;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.format.BadHistoryException;
import dev.hustings.history.format.Histories;
import dev.hustings.history.format.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and checks files as {@code check}'s options say. A run gets every check; other files, their operations'. */
final class FileChecker {
    private static final String DEFAULT_MODEL = "cas-register";

    private final @Nullable String model;
    private final boolean independent;
    private final @Nullable Object initial;
    private final @Nullable Duration timeout;
    private final boolean wantsOrder;
    private final @Nullable String knossos;

    /** The order found in the file being checked. */
    private List<Integer> order = List.of();

    FileChecker(
            @Nullable String model,
            boolean independent,
            @Nullable Object initial,
            @Nullable Duration timeout,
            boolean wantsOrder,
            @Nullable String knossos) {
        this.model = model;
        this.independent = independent;
        this.initial = initial;
        this.timeout = timeout;
        this.wantsOrder = wantsOrder;
        this.knossos = knossos;
        if (model != null) {
            // Refuses a wrong name or state before any file is read.
            Checker.of(model).initial(initial);
        }
    }

    CheckedFile check(String name) throws IOException, InterruptedException {
        long start = System.nanoTime();
        HistoryFile file;
        try {
            file = Histories.load(Path.of(name));
        } catch (OutOfMemoryError e) {
            var unknown = new CheckResult(
                    "linearizability", Verdict.UNKNOWN, "The file is too large for the heap; give Java more (-Xmx)");
            return new CheckedFile(name, null, List.of(unknown), List.of(), List.of(), System.nanoTime() - start, 0);
        }
        long read = System.nanoTime();
        History history = file.history();
        order = List.of();
        List<CheckResult> results = new ArrayList<>(
                history.header() == null ? List.of(operations(file, history)) : ofRun(file, history.header()));
        long checked = System.nanoTime();
        List<String> notes = new ArrayList<>();
        if (file.cutLine().isPresent()) {
            notes.add("Line " + file.cutLine().getAsInt() + " is cut short; everything before it was checked");
        }
        if (!history.hasOperations() && history.header() == null) {
            notes.add(results.get(0).summary());
        }
        if (knossos != null && history.hasOperations()) {
            new Knossos(knossos, modelOf(history), independent, initial, timeoutOf(history))
                    .review(history, results, notes);
        }
        return new CheckedFile(name, file, results, notes, order, read - start, checked - read);
    }

    private List<CheckResult> ofRun(HistoryFile file, Header header) {
        // A model of the user's own is not at hand here; OperationChecks says so.
        boolean modelKnown =
                model != null || (header.model() != null && Checker.models().contains(header.model()));
        return Checks.all(
                file.history(),
                part -> part.hasOperations() && modelKnown
                        ? List.of(operations(file, part))
                        : OperationChecks.of(part));
    }

    private String modelOf(History history) {
        Header header = history.header();
        return model != null ? model : header == null || header.model() == null ? DEFAULT_MODEL : header.model();
    }

    private Duration timeoutOf(History history) {
        Header header = history.header();
        Duration limit =
                timeout != null || header == null ? timeout : header.checks().timeout();
        return limit == null ? Checker.DEFAULT_TIMEOUT : limit;
    }

    private CheckResult operations(HistoryFile file, History history) {
        Checker checker = Checker.of(modelOf(history)).initial(initial).timeout(timeoutOf(history));
        checker = independent ? checker.independent() : checker;
        CheckResult result;
        try {
            if (wantsOrder) {
                Analysis analysis = checker.analyze(history);
                order = analysis.order();
                result = analysis.result();
            } else {
                result = checker.check(history);
            }
        } catch (InconsistentHistoryException e) {
            throw new BadHistoryException(file.path(), file.line(e.event()), String.valueOf(e.getMessage()));
        }
        Counterexample why = result.counterexample();
        if (why == null) {
            return result;
        }
        if (!independent && looksKeyed(history)) {
            throw new BadHistoryException(file.path(), 0, "the values are [key value] tuples; add --independent");
        }
        if (file.mayEndMidValue()
                && why.stuck().completion() == history.events().size() - 1) {
            return new CheckResult(
                    result.name(),
                    Verdict.UNKNOWN,
                    "The last line makes the history invalid, but has no line end, so its value may be cut short."
                            + " If it is whole, add the line end");
        }
        return result;
    }

    /** Read as plain values, tuples are nearly always invalid. A read's invocation, [key nil], gives them away. */
    private static boolean looksKeyed(History history) {
        boolean anyNil = false;
        for (Event event : history.events()) {
            if (event instanceof Op op && op.type() == Op.Type.INVOKE) {
                if (!(op.value() instanceof List<?> pair) || pair.size() != 2) {
                    return false;
                }
                anyNil |=
                        pair.get(1) == null && !op.f().equals("cas") && !op.f().equals("write");
            }
        }
        return anyNil;
    }
}
