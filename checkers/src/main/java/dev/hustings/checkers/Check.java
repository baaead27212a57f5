package dev.hustings.checkers;

import dev.hustings.history.History;

/** One judgement of a whole history. */
@FunctionalInterface
public interface Check {
    CheckResult check(History history);
}
