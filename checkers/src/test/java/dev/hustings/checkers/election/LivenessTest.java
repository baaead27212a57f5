package dev.hustings.checkers.election;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.UNKNOWN;
import static dev.hustings.checkers.Verdict.VALID;
import static dev.hustings.checkers.election.Story.MS;
import static dev.hustings.history.Event.Probe.Outcome.FAILED;
import static dev.hustings.history.Event.Probe.Outcome.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.SystemInfo.Feature;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** election-liveness and progress, and the outlook that they give the nemesis. */
class LivenessTest {
    private static final String LIVENESS = "election-liveness";
    private static final String PROGRESS = "progress";

    /** The leader is killed at 1000, so the deadline is at 6000. */
    private static Story leaderless() {
        return new Story(3).led().at(1000).kill("n1").candidate("n2", 2);
    }

    private static Story serving() {
        return new Story(3).withClient().led().probeUntil(1000, "n1", OK);
    }

    @Test
    void noLeaderByTheDeadline() {
        leaderless().at(6000).end().is(LIVENESS, VALID);
        leaderless()
                .at(6001)
                .end()
                .is(LIVENESS, INVALID)
                .isEqualTo("n2 and n3 were calm from 1.000 s to 6.001 s, past the deadline of 5.000 s, with no lasting"
                        + " leader (last seen: n2 candidate in term 2, n3 follower in term 1)");
    }

    @Test
    void aLeaderMustComeInTimeAndThenLast() {
        leaderless()
                .at(5900)
                .leader("n2", 2)
                .at(20_000)
                .end()
                .is(LIVENESS, VALID)
                .contains("1 after losing one");
        leaderless().at(6100).leader("n2", 2).at(20_000).end().is(LIVENESS, INVALID);
        Story churn = leaderless();
        for (int term = 3; term < 15; term++) {
            churn.at(term * 500L).leader(term % 2 == 0 ? "n2" : "n3", term);
        }
        churn.end().is(LIVENESS, INVALID);
    }

    @Test
    void aLeaderThatIsLostWithoutAFaultMustBeReplaced() {
        new Story(3).led().at(9000).follower("n1", 1).at(13_900).end().is(LIVENESS, VALID);
        new Story(3).led().at(9000).follower("n1", 1).at(14_100).end().is(LIVENESS, INVALID);
    }

    @Test
    void aLeaderThatWasReplacedInSilenceDoesNotCountAgain() {
        Story story = new Story(3)
                .begin()
                .leader("n1", 1)
                .at(1000)
                .leader("n2", 2)
                .at(2000)
                .kill("n2");
        story.observes.retainAll(Set.of(Event.Observation.Kind.LEADER));
        story.at(7100).end().is(LIVENESS, INVALID);
    }

    @Test
    void nothingIsDemandedWithoutCalmOrBeforeTheRunBegins() {
        leaderless().kill("n3").at(60_000).end().is(LIVENESS, VALID);
        Story slow =
                new Story(1).start("n1").at(60_000).mark(Turn.BEGAN).at(60_100).leader("n1", 1);
        slow.is(LIVENESS, UNKNOWN);
        slow.at(61_000).end().is(LIVENESS, VALID);
    }

    @Test
    void aChangeOfMajorityStartsANewStretch() {
        leaderless().at(5000).start("n1").at(9000).end().is(LIVENESS, VALID);
    }

    @Test
    void aChangeThatCannotMatterBuysNoTime() {
        leaderless().at(5000).clock("n2", -60_000, 1).at(6100).end().is(LIVENESS, INVALID);
        new Story(3)
                .led()
                .at(1000)
                .isolate("n1")
                .at(5000)
                .kill("n1")
                .at(6100)
                .end()
                .is(LIVENESS, INVALID);
    }

    @Test
    void aLeaderOutsideTheCalmMajorityCounts() {
        Story story = new Story(5)
                .with(Feature.PRE_VOTE, Feature.CHECK_QUORUM)
                .begin()
                .leader("n4", 1);
        story.cut("n1-n5", "n2-n4", "n2-n5", "n3-n4", "n3-n5").at(60_000).end().is(LIVENESS, VALID);
    }

    private static Story healedAfterTenSeconds(Duration cap) {
        Story story =
                new Story(3).led().at(1000).kill("n1").cut("n2-n3").at(11_000).net();
        story.retransmitCap = cap;
        return story;
    }

    @Test
    void tcpBackoffExtendsTheDeadline() {
        healedAfterTenSeconds(Duration.ofSeconds(1)).at(16_900).end().is(LIVENESS, VALID);
        healedAfterTenSeconds(Duration.ofSeconds(1)).at(17_100).end().is(LIVENESS, INVALID);
        healedAfterTenSeconds(null).at(26_900).end().is(LIVENESS, VALID);
        healedAfterTenSeconds(null).at(27_100).end().is(LIVENESS, INVALID);
        healedAfterTenSeconds(null)
                .at(11_100)
                .cut("n2-n3")
                .at(11_200)
                .net()
                .at(27_100)
                .end()
                .is(LIVENESS, VALID);
    }

    @Test
    void starvedTimeExtendsTheDeadline() {
        leaderless().at(3000).starved(1000).at(7500).end().is(LIVENESS, VALID);
        leaderless().at(3000).starved(1000).starved(1000).at(7700).end().is(LIVENESS, INVALID);
    }

    @Test
    void aViolationWaitsForWordOfStarvation() {
        Monitor stalled = leaderless().monitor();
        assertThat(stalled.violation(20_000 * MS)).isEmpty();
        stalled.accept(new Event.Starved(20_010 * MS, 18_000 * MS));
        assertThat(stalled.violation(21_000 * MS)).isEmpty();
        assertThat(stalled.outlook(21_000 * MS)).isEqualTo(Outlook.PENDING);
        assertThat(stalled.violation(25_000 * MS)).isEmpty();
        assertThat(stalled.violation(25_500 * MS)).isPresent();
        assertThat(stalled.outlook(25_500 * MS)).isEqualTo(Outlook.FAILED);
    }

    @Test
    void aMachineThatIsAlwaysStarvedLetsTheRunEndUnknown() {
        Story story = leaderless().healed();
        for (long time = 1500; time < 60_000; time += 500) {
            story.at(time).starved(200);
        }
        assertThat(story.recovered()).isTrue();
        story.end().is(LIVENESS, UNKNOWN);
    }

    @Test
    void aLeaderThatRidesOutStarvationHasLasted() {
        Story story = leaderless().leader("n2", 2).at(1500).starved(200);
        assertThat(story.at(1700).outlook()).isEqualTo(Outlook.PENDING);
        assertThat(story.at(1800).outlook()).isEqualTo(Outlook.PASSED);
    }

    @Test
    void aPatternThatNeverMatchesIsNotTheSystemsFault() {
        new Story(3)
                .withClient()
                .begin()
                .probeUntil(9000, "n1", OK)
                .end()
                .is(LIVENESS, UNKNOWN)
                .startsWith("Writes succeeded");
        Story story =
                new Story(3).begin().at(9000).candidate("n1", 1).at(10_000).candidate("n1", 2);
        story.is(LIVENESS, UNKNOWN).contains("never matched");
        story.leader("n1", 2).is(LIVENESS, INVALID);
    }

    @Test
    void onlyAGroupThatEveryNodeSpokeForIsJudged() {
        Story story = new Story(3)
                .begin()
                .group("a")
                .leader("n1", 1)
                .follower("n2", 1)
                .at(1000)
                .kill("n1");
        story.at(60_000).start("n1").is(LIVENESS, SKIPPED);
        story.follower("n3", 1).at(66_000).end().is(LIVENESS, INVALID).contains("in group a");
    }

    @Test
    void aContenderThatReachesTheStoreMustLead() {
        Story.lease().led().at(1000).isolate("n1").at(7000).end().is(LIVENESS, INVALID);
        Story.lease()
                .led()
                .at(1000)
                .isolate("n1")
                .at(3000)
                .leader("n2", 0)
                .at(9000)
                .end()
                .is(LIVENESS, VALID);
        Story.lease()
                .led()
                .at(1000)
                .kill("zk1")
                .kill("zk2")
                .follower("n1", 0)
                .at(60_000)
                .end()
                .is(LIVENESS, VALID);
    }

    @Test
    void theOutlookFollowsTheStretch() {
        Story story = serving();
        assertThat(story.outlook()).isEqualTo(Outlook.PASSED);
        assertThat(story.at(1010).isolate("n1").outlook()).isEqualTo(Outlook.PENDING);
        assertThat(story.add(new Event.Probe(1010 * MS, 1005 * MS, "n1", OK, null))
                        .outlook())
                .isEqualTo(Outlook.PENDING);
        assertThat(story.at(1200).leader("n2", 2).at(2500).outlook()).isEqualTo(Outlook.PENDING);
        assertThat(story.probe("n2", OK).outlook()).isEqualTo(Outlook.PASSED);
        assertThat(story.at(2600).clock("n2", -60_000, 1).outlook()).isEqualTo(Outlook.PENDING);
        assertThat(story.change("n3", Change.PAUSED).outlook()).isEqualTo(Outlook.NOT_CALM);
    }

    @Test
    void aLeaderThatTakesNoWrite() {
        serving().probeUntil(5900, "n1", FAILED).end().is(PROGRESS, VALID);
        Story story = serving().probeUntil(6100, "n1", FAILED).end();
        story.is(PROGRESS, INVALID).startsWith("n1 led in term 1, yet no write succeeded from 1.000 s to 6.050 s");
        story.is(LIVENESS, VALID);
    }

    @Test
    void noWriteIsDemandedOfALeaderThatWasNotAsked() {
        serving().at(60_000).end().is(PROGRESS, VALID);
        serving().probeUntil(9000, "n2", FAILED).end().is(PROGRESS, VALID);
        Story cutOff = serving().cut("clients-n1").probeUntil(9000, "n1", FAILED);
        assertThat(cutOff.outlook()).isEqualTo(Outlook.PASSED);
        cutOff.net().probeUntil(14_000, "n1", FAILED).end().is(PROGRESS, VALID);
    }

    @Test
    void theWorkloadsWritesAreProgressButItsReadsAreNot() {
        serving()
                .probeUntil(4000, "n1", FAILED)
                .op("write", 1L, Event.Op.Type.OK, "n1")
                .probeUntil(8000, "n1", FAILED)
                .end()
                .is(PROGRESS, VALID);
        serving()
                .probeUntil(4000, "n1", FAILED)
                .op("read", null, Event.Op.Type.OK, "n1")
                .probeUntil(8000, "n1", FAILED)
                .end()
                .is(PROGRESS, INVALID);
    }

    @Test
    void aClientThatNeverWorksIsNotTheSystemsFault() {
        new Story(3).withClient().led().probeUntil(9000, "n1", FAILED).end().is(PROGRESS, UNKNOWN);
    }

    @Test
    void aStarvedSpellPutsOffTheDeadlineOfProgressButDoesNotLiftIt() {
        serving()
                .probeUntil(6050, "n1", FAILED)
                .at(6100)
                .starved(200)
                .probeUntil(20_000, "n1", FAILED)
                .end()
                .is(PROGRESS, INVALID);
    }

    @Test
    void timeInWhichNobodyTriedToWriteDoesNotCount() {
        serving()
                .at(60_000)
                .probeUntil(60_150, "n1", FAILED)
                .probe("n1", OK)
                .end()
                .is(PROGRESS, VALID);
        serving().at(60_000).probeUntil(66_000, "n1", FAILED).end().is(PROGRESS, INVALID);
    }

    @Test
    void aLeaderThatTakesNoWriteAfterTheFinalHealIsNoPass() {
        Story story = serving().kill("n1").start("n1").leader("n2", 2).healed();
        for (long time = 1500; time < 60_000; time += 500) {
            story.at(time).starved(200).probe("n2", FAILED);
        }
        story.end().is(PROGRESS, UNKNOWN);
    }

    @Test
    void aClusterThatNeverComesBackIsNoPass() {
        Story story = Story.lease().led().at(1000).kill("n1").kill("n2").kill("n3");
        story.launch("n1")
                .launch("n2")
                .launch("n3")
                .healed()
                .at(90_000)
                .end()
                .is(LIVENESS, UNKNOWN)
                .contains("too few nodes");
    }

    @Test
    void anInterruptionConfirmsNoSuspicion() {
        leaderless().at(20_000).mark(Turn.INTERRUPTED).starved(18_000).end().is(LIVENESS, VALID);
        leaderless()
                .at(7000)
                .candidate("n2", 3)
                .at(20_000)
                .mark(Turn.INTERRUPTED)
                .end()
                .is(LIVENESS, INVALID);
    }

    @Test
    void groupsAreLookedAtWhenTheRunEnds() {
        Story story = new Story(3)
                .begin()
                .group("a")
                .leader("n1", 1)
                .follower("n2", 1)
                .follower("n3", 1);
        story.at(1000).healed().at(1590).probe("n1", OK).at(1605).end().is(LIVENESS, VALID);
    }
}
