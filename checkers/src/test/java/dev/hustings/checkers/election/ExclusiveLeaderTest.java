package dev.hustings.checkers.election;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.VALID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation.Kind;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ExclusiveLeaderTest {
    private static final String CHECK = "exclusive-leader";

    private static Story overlapping() {
        return Story.lease().led().isolate("n1").at(1000).leader("n2", 0);
    }

    @Test
    void anOverlapMayLastTheGrace() {
        overlapping().at(1300).follower("n1", 0).at(9000).end().is(CHECK, VALID).contains("at most 0.300 s");
        overlapping()
                .at(1301)
                .follower("n1", 0)
                .end()
                .is(CHECK, INVALID)
                .startsWith("n1 and n2 both led from 1.000 s to 1.301 s");
        overlapping().is("election-safety", SKIPPED);
    }

    @Test
    void aKillEndsAnOverlap() {
        overlapping().at(1100).kill("n1").leader("n1", 0).at(9000).end().is(CHECK, VALID);
    }

    @Test
    void pausedTimeIsLeftOut() {
        Story story = Story.lease().led().change("n1", Change.PAUSED).at(1000).leader("n2", 0);
        story.at(8000).change("n1", Change.RESUMED).at(8200).change("n1", Change.PAUSED);
        story.at(9000).change("n1", Change.RESUMED).is(CHECK, VALID);
        story.at(9200).end().is(CHECK, INVALID);
    }

    @Test
    void starvedTimeIsLeftOutEvenIfHeardOfLate() {
        overlapping()
                .at(4000)
                .follower("n1", 0)
                .at(4010)
                .starved(3000)
                .at(9000)
                .end()
                .is(CHECK, VALID);
    }

    @Test
    void aSlowClockStretchesTheGraceButAJumpDoesNot() {
        overlapping().clock("n1", 0, 0.5).at(1550).end().is(CHECK, VALID);
        overlapping().clock("n1", 0, 0.5).at(1650).end().is(CHECK, INVALID);
        overlapping().clock("n1", -60_000, 1).at(1550).end().is(CHECK, INVALID);
    }

    @Test
    void leadersOfDifferentGroupsDoNotOverlap() {
        Story story = Story.lease()
                .begin()
                .group("a")
                .leader("n1", 0)
                .group("b")
                .leader("n2", 0)
                .at(5000);
        story.leader("n3", 0).is(CHECK, VALID);
        story.at(6000).end().is(CHECK, INVALID).contains("n2 and n3", "in group b");
    }

    @Test
    void theFaultIsHeldUntilALongGraceHasRunOut() {
        Story story = overlapping();
        story.grace = Duration.ofSeconds(3);
        assertThat(story.at(3900).outlook()).isEqualTo(Outlook.PENDING);
        assertThat(story.follower("n1", 0).outlook()).isEqualTo(Outlook.PASSED);
    }

    @Test
    void itNeedsToSeeLeadersStepDown() {
        Story story = overlapping().at(9000).end();
        story.observes.remove(Kind.FOLLOWER);
        story.is(CHECK, SKIPPED);
        story.restartOnExit = true;
        story.is(CHECK, INVALID);
    }

    @Test
    void itCanBeForcedOnASystemWithTerms() {
        Story story = new Story(3).led().leader("n2", 2).at(1000).end();
        story.switches.put(CHECK, true);
        story.is(CHECK, INVALID);
    }
}
