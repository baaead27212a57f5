package dev.hustings.report;

import dev.hustings.checkers.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a hunt came to: the {@code result.json} beside its runs' folders. */
public record HuntResult(String name, long seed, Verdict verdict, String summary, long elapsedMillis, List<Run> runs) {

    /**
     * One run of the hunt.
     *
     * @param folder relative to the hunt's folder; a valid run's folder is usually deleted
     * @param check the check that decided a run that was not valid
     */
    public record Run(
            String folder,
            long seed,
            Verdict verdict,
            @Nullable String check,
            String summary,
            long elapsedMillis) {}

    public void write(Path file) throws IOException {
        ResultFormat.write(this, file);
    }

    /** Reads a file that this or any earlier release wrote. The exception's message names the file and the cause. */
    public static HuntResult read(Path file) throws IOException {
        return ResultFormat.read(file, ResultFormat::hunt);
    }
}
