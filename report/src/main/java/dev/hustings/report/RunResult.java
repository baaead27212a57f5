package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one run came to: the content of its {@code result.json}.
 *
 * @param command the shell command that repeats the run; empty if that is not known
 * @param failure why the harness itself failed, if it did; the verdict is then unknown
 */
public record RunResult(
        String name,
        long seed,
        List<CheckResult> checks,
        String command,
        @Nullable String failure) {

    public Verdict verdict() {
        return failure != null ? Verdict.UNKNOWN : Checks.verdict(checks);
    }

    /** The verdict in a sentence. */
    public String headline() {
        return failure != null ? "The harness failed: " + failure : Checks.headline(checks);
    }

    /** The first check whose verdict is the run's; empty if the harness failed. */
    public Optional<CheckResult> decisive() {
        Verdict verdict = verdict();
        return checks.stream()
                .filter(check -> failure == null && check.verdict() == verdict)
                .findFirst();
    }

    public void write(Path file) throws IOException {
        ResultFormat.write(this, file);
    }

    /** Reads a file that this or any earlier release wrote. The exception's message names the file and the cause. */
    public static RunResult read(Path file) throws IOException {
        return ResultFormat.read(file, ResultFormat::run);
    }
}
