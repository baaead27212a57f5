package dev.hustings.harness;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.Custom;
import java.time.Duration;

/** Checks a run while it goes, and stops it at its first violation. */
final class Watchdog {
    private static final Duration ELECTIONS = Duration.ofMillis(50);
    private static final Duration OPERATIONS = Duration.ofMillis(200);
    /** The operations are checked from the start each time, so that gets at most one part in this many of a core. */
    private static final int THRIFT = 10;

    private Watchdog() {}

    static void watch(Recorder recorder, Chores chores, Custom custom) {
        chores.every(
                ELECTIONS,
                () -> recorder.monitor(monitor -> monitor.violation(recorder.now()))
                        .ifPresent(violation -> stop(recorder, violation)));
        chores.after(OPERATIONS, () -> checkOperations(recorder, chores, custom));
    }

    private static void checkOperations(Recorder recorder, Chores chores, Custom custom) {
        long began = System.nanoTime();
        Checks.operations(recorder.snapshot(), custom::checkOperations).stream()
                .filter(check -> check.verdict() == Verdict.INVALID)
                .forEach(violation -> stop(recorder, violation));
        chores.after(
                OPERATIONS.plusNanos(THRIFT * (System.nanoTime() - began)),
                () -> checkOperations(recorder, chores, custom));
    }

    private static void stop(Recorder recorder, CheckResult violation) {
        recorder.stop(new Stopped(null, violation.summary()));
    }
}
