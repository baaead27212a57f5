package dev.hustings.checkers.election;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.UNKNOWN;
import static dev.hustings.checkers.Verdict.VALID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.FaultKind;
import dev.hustings.history.History;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The verdict on a whole run: its ending, its coverage and the scenario's switches. */
class ChecksTest {
    private static final String COVERAGE = "coverage";

    private static Story quiet() {
        return new Story(3).led().vote("n2", "n1", 1).at(1000);
    }

    private static Story failedOver() {
        Story story =
                quiet().fault(FaultKind.KILL, Map.of("processes-signalled", 1L)).kill("n1");
        return story.at(1200)
                .leader("n2", 2)
                .follower("n3", 2)
                .at(2000)
                .start("n1")
                .follower("n1", 2);
    }

    private static Story finished(Story story) {
        return story.healed().at(story.now() / Story.MS + 1000).end();
    }

    private static Verdict verdict(Story story) {
        return Checks.verdict(story.results());
    }

    @Test
    void aValidRunSaysWhatItCovered() {
        Story story = finished(failedOver());
        story.asked.add(FaultKind.KILL);
        assertThat(verdict(story)).isEqualTo(VALID);
        assertThat(Checks.headline(story.results())).isEqualTo("1 fault applied and 2 leaders elected");
        assertThat(Checks.NAMES)
                .containsSubsequence(
                        story.results().stream().map(CheckResult::name).toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERRUPTED", "GAVE_UP", "BROKE"})
    void aRunThatWasCutShortIsUnknownUnlessInvalid(Turn turn) {
        Story story = finished(failedOver().mark(turn));
        story.switches.put(COVERAGE, false);
        assertThat(verdict(story)).isEqualTo(UNKNOWN);
        assertThat(Checks.headline(story.results())).endsWith("at 2.000 s");
        assertThat(verdict(failedOver().leader("n3", 2).mark(turn))).isEqualTo(INVALID);
    }

    @Test
    void aRunMustHealAndEnd() {
        failedOver().healed().is(COVERAGE, UNKNOWN).contains("stops before");
        failedOver().end().is(COVERAGE, UNKNOWN).contains("before the final heal");
        assertThat(Checks.headline(failedOver().leader("n3", 2).end().results()))
                .contains("both led term 2");
    }

    @Test
    void anOperationAfterABreakdownIsNoEvidence() {
        Story story = quiet().op("write", 1L, Event.Op.Type.OK, "n1");
        story.model = "register";
        assertThat(verdict(story.mark(Turn.BROKE).op("read", 2L, Event.Op.Type.OK, "n1")))
                .isEqualTo(UNKNOWN);
    }

    @Test
    void eachKindOfFaultMustTakeEffect() {
        Story story = failedOver().fault(FaultKind.PARTITION, Map.of("packets-dropped", 0L));
        finished(story.fault(FaultKind.CLOCK, Map.of("offset-ms", -500L, "processes-skewed", 0L)));
        story.asked.addAll(List.of(FaultKind.KILL, FaultKind.PAUSE));
        story.is(COVERAGE, UNKNOWN)
                .endsWith("no partition fault took effect; no pause fault was applied; no clock fault took effect");
    }

    @Test
    void aLeaderMustBeLostOnlyIfTheFaultsCanUnseatOne() {
        Story clocks = finished(quiet().fault(FaultKind.CLOCK, Map.of("offset-ms", -500L, "processes-skewed", 1L)));
        clocks.asked.add(FaultKind.CLOCK);
        clocks.is(COVERAGE, VALID);
        Story kills = quiet().fault(FaultKind.KILL, Map.of("processes-signalled", 1L));
        finished(kills.kill("n3").at(2000).start("n3").follower("n3", 1)).asked.add(FaultKind.KILL);
        kills.is(COVERAGE, UNKNOWN).contains("lost its leader");
    }

    @Test
    void aWorkloadMustReadAndWrite() {
        Story story = quiet().op("write", 1L, Event.Op.Type.OK, "n1").op("read", null, Event.Op.Type.FAIL, "n1");
        story.workload = true;
        finished(story).is(COVERAGE, UNKNOWN).endsWith("no read succeeded");
        Story idle = finished(quiet());
        idle.workload = true;
        idle.is(COVERAGE, UNKNOWN).endsWith("no write succeeded");
    }

    @Test
    void anUnmetExpectationIsInvalid() {
        Story story = quiet();
        story.is("expectations", SKIPPED);
        story.add(new Event.Expectation(story.now(), true, "n1 leads")).is("expectations", VALID);
        story.add(new Event.Expectation(story.now(), false, "n2 leads"))
                .is("expectations", INVALID)
                .endsWith("n2 leads");
    }

    @Test
    void aSystemWithNoPatternsSkipsTheElectionChecks() {
        Story story = new Story(3).begin().healed();
        story.observes.clear();
        assertThat(story.recovered()).isTrue();
        assertThat(story.end().results())
                .filteredOn(result -> result.verdict() != SKIPPED)
                .extracting(CheckResult::name)
                .containsExactly("no-crash", COVERAGE);
    }

    @Test
    void switchesTurnChecksOffAndOn() {
        Story story = finished(failedOver().leader("n3", 2));
        story.switches.putAll(Map.of("election-safety", false, "linearizability", false, "progress", true));
        story.is("election-safety", SKIPPED).startsWith("Turned off");
        story.is("linearizability", SKIPPED).startsWith("Turned off");
        story.is("progress", UNKNOWN).contains("client");
        assertThat(story.monitor().violation(story.now())).isEmpty();
    }

    @Test
    void aSetsOperationsObeyTheSetSwitchAlone() {
        var lost = new CheckResult("set", INVALID, "lost");
        Story story = new Story(3).withClient();
        story.model = "set";
        story.switches.put("linearizability", false);
        assertThat(Checks.operations(new History(story.header(), List.of()), history -> List.of(lost)))
                .containsExactly(lost);
        story.switches.put("set", false);
        assertThat(Checks.operations(new History(story.header(), List.of()), history -> List.of(lost)))
                .extracting(CheckResult::verdict)
                .containsExactly(SKIPPED);
    }

    @Test
    void noCheckIsNoVerdict() {
        assertThat(Checks.verdict(List.of(new CheckResult("set", SKIPPED, "")))).isEqualTo(UNKNOWN);
    }

    /** Anything quadratic in the events, the terms or the starved spells would take hours. */
    @Test
    @Timeout(120)
    void aMillionEventsAreJudged() {
        Story story = new Story(3).withClient().led();
        for (int term = 2; term < 20_000; term++) {
            story.starved(1).vote("n2", "n1", term).leader("n1", term);
            story.probeUntil(story.now() / Story.MS + 2500, "n1", Event.Probe.Outcome.OK);
        }
        story.is("election-safety", VALID).startsWith("19999 terms");
    }

    @Test
    void anExpectationThatAnInterruptionCutShortIsNotJudged() {
        Story story = quiet().mark(Turn.INTERRUPTED);
        story.add(new Event.Expectation(story.now(), false, "write ended info")).end();
        assertThat(verdict(story)).isEqualTo(UNKNOWN);
    }
}
