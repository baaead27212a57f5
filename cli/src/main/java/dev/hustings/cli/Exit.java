package dev.hustings.cli;

import dev.hustings.checkers.Verdict;
import dev.hustings.report.RunResult;

/** Exit codes, which are Jepsen's. */
final class Exit {
    static final int BAD_INPUT = 254;
    static final int BROKEN = 255;

    private Exit() {}

    static int of(Verdict verdict) {
        return switch (verdict) {
            case VALID, SKIPPED -> 0;
            case INVALID -> 1;
            case UNKNOWN -> 2;
        };
    }

    static int of(RunResult result) {
        return result.failure() != null ? BROKEN : of(result.verdict());
    }
}
