package dev.hustings.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event;
import dev.hustings.report.RunResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** For each system, a published bug is found and its control passes. None of these depends on winning a race. */
@Tag("slow")
class PublishedBugsTest {
    private static final Path BUGS = Path.of(System.getProperty("hustings.root"), "examples", "bugs");

    @TempDir
    Path dir;

    private RunResult run(String name) {
        return Runs.run(Scenario.read(BUGS.resolve(name + ".yaml")), dir.resolve(name));
    }

    @ParameterizedTest
    @CsvSource({"etcd-serializable-read, linearizability", "zookeeper-2164, rejoin"})
    void onlyTheBugIsInvalid(String bug, String check) {
        RunResult found = run(bug);
        assertThat(Runs.checks(found, Verdict.INVALID)).as(found.headline()).containsExactly(check);

        RunResult control = run(bug + ".control");
        assertThat(control.verdict()).as(control.headline()).isEqualTo(Verdict.VALID);
        assertThat(Runs.checks(control, Verdict.VALID)).contains(check);
    }

    @Test
    void sentinelLosesWritesOnlyIfItsMasterIsCutOff() {
        RunResult found = run("redis-sentinel-lost-writes");
        assertThat(Runs.checks(found, Verdict.INVALID)).as(found.headline()).containsExactly("set");
        assertThat(Runs.checks(found, Verdict.SKIPPED)).contains("election-safety", "exclusive-leader");

        String name = "redis-sentinel-lost-writes.control";
        RunResult control = run(name);
        assertThat(control.verdict()).as(control.headline()).isEqualTo(Verdict.VALID);
        assertThat(Runs.checks(control, Verdict.VALID)).contains("set");
        assertThat(Runs.acknowledged(dir.resolve(name))).extracting(Event.Op::f).contains("add", "read");
    }
}
