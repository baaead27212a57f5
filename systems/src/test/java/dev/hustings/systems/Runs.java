package dev.hustings.systems;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.Run;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.Event;
import dev.hustings.history.format.Histories;
import dev.hustings.report.RunResult;
import dev.hustings.testing.Needs;
import java.nio.file.Path;
import java.util.List;

/** Runs real servers. Without its server a test is skipped, except in CI, where it fails. */
final class Runs {
    private Runs() {}

    static RunResult run(Scenario scenario, Path dir) {
        try {
            return Run.of(scenario, new RunOptions(1, dir, ""));
        } catch (ScenarioException e) {
            Needs.that(!e.getMessage().contains("Its program is missing"), e.getMessage());
            throw e;
        }
    }

    static List<String> checks(RunResult result, Verdict verdict) {
        return result.checks().stream()
                .filter(check -> check.verdict() == verdict)
                .map(CheckResult::name)
                .toList();
    }

    static List<Event.Op> acknowledged(Path dir) {
        return Histories.read(dir).events().stream()
                .filter(event -> event instanceof Event.Op op && op.type() == Event.Op.Type.OK)
                .map(Event.Op.class::cast)
                .toList();
    }
}
