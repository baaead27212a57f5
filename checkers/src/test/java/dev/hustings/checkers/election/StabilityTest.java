package dev.hustings.checkers.election;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.VALID;
import static dev.hustings.history.Event.Probe.Outcome.OK;
import static dev.hustings.history.SystemInfo.Feature.CHECK_QUORUM;
import static dev.hustings.history.SystemInfo.Feature.PRE_VOTE;

import dev.hustings.history.Event.Lifecycle.Change;
import org.junit.jupiter.api.Test;

class StabilityTest {
    private static final String CHECK = "leader-stability";

    private static Story led() {
        return new Story(3).with(PRE_VOTE, CHECK_QUORUM).withClient().led();
    }

    private static Story challenged(Story story) {
        return story.at(1000).isolate("n3").at(1300).candidate("n3", 2);
    }

    @Test
    void aNodeThatComesBackUnseatsTheLeader() {
        challenged(led())
                .at(3000)
                .net()
                .follower("n1", 2)
                .end()
                .is(CHECK, INVALID)
                .isEqualTo("n3 stood in term 2 at 1.300 s although n1 had led in term 1 with a steady majority since"
                        + " 0.000 s, and unseated it at 3.000 s");
    }

    @Test
    void standingIsHarmlessIfTheLeaderStays() {
        challenged(led()).at(3000).net().at(9000).end().is(CHECK, VALID);
    }

    @Test
    void aLeaderThatLosesItsMajorityMayFall() {
        challenged(led())
                .at(3000)
                .kill("n2")
                .start("n2")
                .at(5000)
                .net()
                .follower("n1", 2)
                .end()
                .is(CHECK, VALID);
        challenged(led().at(900).kill("n2").start("n2"))
                .at(3000)
                .net()
                .follower("n1", 2)
                .end()
                .is(CHECK, VALID);
    }

    @Test
    void aLeaderThatMayHaveStalledMayFall() {
        led().probeUntil(1000, "n1", OK)
                .cut("n1-n3")
                .at(1300)
                .candidate("n3", 2)
                .at(1310)
                .follower("n1", 2)
                .end()
                .is(CHECK, VALID);
        led().probeUntil(1000, "n1", OK)
                .cut("n1-n3")
                .probeUntil(1300, "n1", OK)
                .candidate("n3", 2)
                .at(1310)
                .follower("n1", 2)
                .end()
                .is(CHECK, INVALID);
        challenged(led()).starved(200).at(3000).net().follower("n1", 2).end().is(CHECK, VALID);
    }

    @Test
    void anElectionThatNoFaultCausedIsNotJudged() {
        led().probeUntil(3000, "n1", OK)
                .candidate("n3", 2)
                .follower("n1", 2)
                .end()
                .is(CHECK, VALID);
    }

    @Test
    void preVotesFromALeaderlessTimeMayArriveLate() {
        Story story = led().at(1000).change("n1", Change.PAUSED).at(1200).change("n3", Change.PAUSED);
        story.change("n1", Change.RESUMED).probeUntil(4000, "n1", OK).change("n3", Change.RESUMED);
        story.candidate("n3", 2).at(4010).follower("n1", 2).end().is(CHECK, VALID);
    }

    @Test
    void plainRaftIsJudgedOnlyIfForced() {
        Story story =
                challenged(new Story(3).led()).at(3000).net().follower("n1", 2).end();
        story.is(CHECK, SKIPPED);
        story.switches.put(CHECK, true);
        story.is(CHECK, INVALID);
    }
}
