package dev.hustings.harness;

import dev.hustings.nemesis.strategy.Experience;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What makes one run of a scenario differ from another.
 *
 * @param dir the run's folder, which must be empty or absent
 * @param command the shell command that repeats the run, for its report
 * @param experience what the other runs of the same hunt have seen; null for a run on its own
 */
public record RunOptions(
        long seed,
        Path dir,
        String command,
        Keep keep,
        @Nullable Experience experience) {

    /** What a run leaves beside its history and logs. One that is not valid always keeps its nodes' data. */
    public enum Keep {
        /** No report: only the verdict is wanted. */
        NOTHING,
        /** The reports of a run that is not valid. */
        FAILURES,
        REPORTS,
        /** The reports, and the nodes' data folders too. */
        DATA
    }

    public RunOptions(long seed, Path dir, String command) {
        this(seed, dir, command, Keep.REPORTS, null);
    }
}
