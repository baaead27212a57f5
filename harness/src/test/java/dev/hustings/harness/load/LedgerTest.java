package dev.hustings.harness.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LedgerTest {
    /** The checks of a run that stores one value, and then reads these answers. */
    private static List<CheckResult> stored(String f, Object value, Object... answers) {
        boolean set = f.equals(Operation.ADD);
        var system = new SystemInfo(
                "s", List.of("n1"), Duration.ofSeconds(1), Duration.ZERO, Set.of(), Set.of(), false, false, false);
        var recorder = new Recorder(
                new Header(
                        "s",
                        1,
                        Instant.EPOCH,
                        List.of(system),
                        set ? "set" : "cas-register",
                        true,
                        false,
                        Set.of(),
                        null,
                        CheckSettings.DEFAULT),
                OutputStream.nullOutputStream());
        var ledger = new Ledger(recorder);
        recorder.mark(Turn.BEGAN, "");
        ledger.invoke(0, "n1", new Operation(f, 0L, value), Duration.ZERO, outcome -> {})
                .done()
                .accept(Outcome.OK);
        recorder.mark(Turn.HEALED, "");
        for (Object answer : answers) {
            var read = new Operation(set ? Operation.ELEMENTS : Operation.READ, 0L, null);
            ledger.invoke(0, "n1", read, Duration.ZERO, outcome -> {}).done().accept(new Outcome.Ok(answer));
        }
        return Checks.all(recorder.end());
    }

    @Test
    void aNumberIsTheSameValueAsItsText() {
        assertThat(List.of(
                        stored(Operation.WRITE, "42", 42L, "42", 42),
                        stored(Operation.WRITE, Long.MAX_VALUE, Long.toString(Long.MAX_VALUE)),
                        stored(Operation.WRITE, "9999999999999999999", "9999999999999999999"),
                        stored(Operation.ADD, 7L, Set.of("7")),
                        stored(Operation.ADD, 7, List.of(7L))))
                .extracting(Checks::verdict)
                .containsOnly(Verdict.VALID);
        assertThat(List.of(stored(Operation.WRITE, "42", 43L), stored(Operation.ADD, 7L, Set.of("8"))))
                .extracting(Checks::verdict)
                .containsOnly(Verdict.INVALID);
    }

    @Test
    void oneCorruptReadAmongGoodOnesIsNoPass() {
        List<CheckResult> checks = stored(Operation.WRITE, 1001L, "1001", "100q", "1001");
        assertThat(Checks.verdict(checks)).isEqualTo(Verdict.UNKNOWN);
        assertThat(Checks.headline(checks)).contains("A read on n1", "100q");
    }
}
