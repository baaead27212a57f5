package dev.hustings.checkers.election;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.UNKNOWN;
import static dev.hustings.checkers.Verdict.VALID;
import static dev.hustings.history.SystemInfo.Feature.VOTE_LOGGED_AFTER_SYNC;

import dev.hustings.history.Event.Disk.Condition;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Observation.Kind;
import org.junit.jupiter.api.Test;

/** The checks that need no clock: election-safety, single-vote and no-crash. */
class SafetyTest {
    private static final String SAFETY = "election-safety";
    private static final String VOTE = "single-vote";
    private static final String CRASH = "no-crash";

    @Test
    void twoLeadersOfOneTerm() {
        new Story(5)
                .begin()
                .at(3120)
                .leader("n2", 7)
                .at(3184)
                .leader("n4", 7)
                .is(SAFETY, INVALID)
                .isEqualTo("n2 and n4 both led term 7, from 3.120 s and 3.184 s");
    }

    @Test
    void leadersOfDifferentTermsMayOverlap() {
        Story story =
                new Story(3).led().leader("n2", 2).leader("n1", 1).at(9000).end();
        story.is(SAFETY, VALID);
        story.is("exclusive-leader", SKIPPED);
    }

    @Test
    void aClaimThatIsReadLateCounts() {
        new Story(3).begin().kill("n1").leader("n2", 1).end().leader("n1", 1).is(SAFETY, INVALID);
    }

    @Test
    void nothingAfterABreakdownCounts() {
        new Story(3).led().mark(Turn.BROKE).leader("n2", 1).is(SAFETY, VALID);
        new Story(3).led().leader("n2", 1).mark(Turn.BROKE).is(SAFETY, INVALID);
    }

    @Test
    void groupsAreKeptApart() {
        Story story = new Story(3).begin().group("a").leader("n1", 1).vote("n3", "n1", 1);
        story.group("b").leader("n2", 1).vote("n3", "n2", 1).is(SAFETY, VALID);
        story.is(VOTE, VALID);
        story.leader("n3", 1).is(SAFETY, INVALID).contains("term 1 in group b");
    }

    @Test
    void aWipedDiskExcusesOnlyTheTermsThatItKnew() {
        Story story = new Story(3).led().kill("n2").disk("n2", Condition.WIPED).start("n2");
        story.leader("n3", 1).is(SAFETY, UNKNOWN).contains("n2's disk was wiped");
        story.leader("n1", 2).leader("n3", 2).is(SAFETY, INVALID).contains("term 2");
    }

    @Test
    void twoVotesByOneProcess() {
        Story story =
                new Story(3).begin().vote("n1", "n2", 3).vote("n1", "n2", 3).vote("n1", "n3", 4);
        story.is(VOTE, VALID);
        story.at(20)
                .vote("n1", "n3", 3)
                .is(VOTE, INVALID)
                .isEqualTo("n1 voted for both n2 and n3 in term 3, at 0.000 s and 0.020 s");
    }

    private static Story votesAgain(Story story, boolean wiped) {
        story.begin().kill("n1");
        if (wiped) {
            story.disk("n1", Condition.WIPED);
        }
        return story.vote("n1", "n2", 3).start("n1").vote("n1", "n3", 3);
    }

    @Test
    void aVoteMustSurviveARestartOnlyIfItWasSynced() {
        votesAgain(new Story(3), false).is(VOTE, VALID);
        votesAgain(new Story(3).with(VOTE_LOGGED_AFTER_SYNC), false)
                .is(VOTE, INVALID)
                .contains("restart");
        votesAgain(new Story(3).with(VOTE_LOGGED_AFTER_SYNC), true).is(VOTE, VALID);
    }

    @Test
    void anIdMayBeTheSameCandidateAsAName() {
        new Story(3).begin().vote("n1", "8e9e", 3).vote("n1", "n2", 3).is(VOTE, VALID);
        new Story(3).begin().vote("n1", "8e9e", 3).vote("n1", "77aa", 3).is(VOTE, INVALID);
    }

    @Test
    void aVotePatternThatNeverMatchesProvesNothing() {
        Story story = new Story(3).led();
        story.is(VOTE, UNKNOWN);
        story.observes.remove(Kind.VOTE);
        story.is(VOTE, SKIPPED);
    }

    @Test
    void anExitThatNoFaultCaused() {
        new Story(3).led().at(1500).exit("n2", 2).is(CRASH, INVALID).startsWith("n2 exited with code 2 at 1.500 s");
        new Story(3).led().kill("n2").start("n2").exit("n2", 0).is(CRASH, INVALID);
        Story.lease().begin().exit("zk1", 134).is(CRASH, INVALID);
    }

    @Test
    void exitsThatAreExcused() {
        new Story(3).led().change("n2", Change.STOPPED).exit("n2", 0).is(CRASH, VALID);
        new Story(3).led().disk("n2", Condition.DAMAGED).exit("n2", 1).is(CRASH, VALID);
        new Story(3).led().mark(Turn.INTERRUPTED).exit("n2", 1).is(CRASH, VALID);
        Story story = Story.lease();
        story.restartOnExit = true;
        story.begin().exit("n1", 1).is(CRASH, VALID);
    }

    @Test
    void aFailedSyncExcusesThatProcessAlone() {
        Story story = new Story(3).led().disk("n2", Condition.FAILING_SYNC).disk("n2", Condition.HEALTHY);
        story.exit("n2", 1).is(CRASH, VALID);
        story.start("n2").exit("n2", 1).is(CRASH, INVALID);
    }

    @Test
    void exitsThatMayNotBeTheSystemsFault() {
        new Story(3).led().exit("n2", 137).is(CRASH, UNKNOWN).contains("SIGKILL");
        new Story(3).launch("n1").exit("n1", 1).is(CRASH, UNKNOWN);
        new Story(3).led().disk("n1", Condition.WIPED).exit("n2", 1).is(CRASH, UNKNOWN);
        Story story = new Story(3).led().exec().exit("n2", 0);
        story.is(CRASH, UNKNOWN).contains("command");
        story.switches.put(CRASH, true);
        story.is(CRASH, INVALID);
    }
}
