package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import java.util.List;

/** {@code expectations}: all that a script expected came about. */
final class Expectations extends Judge {
    private int met;

    Expectations(Run run) {
        super("expectations", run);
    }

    @Override
    void accept(Event event) {
        if (!(event instanceof Event.Expectation expectation)) {
            return;
        }
        if (expectation.met()) {
            met++;
        } else {
            long time = expectation.time();
            find(result(
                    Verdict.INVALID,
                    "An expectation was not met at " + Phrases.seconds(time) + ": " + expectation.text(),
                    List.of(new Evidence(time, time, List.of(), expectation.text()))));
        }
    }

    @Override
    CheckResult conclude() {
        return met == 0
                ? result(Verdict.SKIPPED, "Nothing was expected: an `expect` in a script turns this on")
                : result(Verdict.VALID, Phrases.count(met, "expectation") + " met");
    }
}
