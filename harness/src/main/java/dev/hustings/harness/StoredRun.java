package dev.hustings.harness;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.report.HuntResult;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A finished run, with the scenario that replays it. */
public record StoredRun(RunFolder folder, Scenario scenario, RunResult result) {

    /** Reads a run's folder. A hunt's folder stands for the run that it found. */
    public static StoredRun read(Path dir) {
        var folder = new RunFolder(dir);
        try {
            if (!Files.exists(folder.history()) && !Files.exists(folder.replay()) && Files.exists(folder.result())) {
                return read(dir.resolve(HuntResult.read(folder.result()).runs().stream()
                        .filter(run -> run.verdict() == Verdict.INVALID)
                        .findFirst()
                        .orElseThrow(() -> new ScenarioException(dir + " holds a hunt that found nothing"))
                        .folder()));
            } else if (!Files.exists(folder.replay())) {
                throw new ScenarioException(dir + " is not a finished run's folder: it has no replay.yaml");
            }
            return new StoredRun(
                    new RunFolder(dir.toRealPath()), Scenario.read(folder.replay()), RunResult.read(folder.result()));
        } catch (IOException e) {
            throw new ScenarioException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The check that made the run invalid, if it was. */
    public Optional<CheckResult> violation() {
        return result.decisive().filter(check -> check.verdict() == Verdict.INVALID);
    }

    /** Whether another run failed the same check. */
    public boolean recursIn(RunResult other) {
        return violation()
                .filter(first -> other.checks().stream()
                        .anyMatch(check -> check.verdict() == Verdict.INVALID
                                && check.name().equals(first.name())))
                .isPresent();
    }
}
