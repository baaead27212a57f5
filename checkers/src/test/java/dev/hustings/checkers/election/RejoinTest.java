package dev.hustings.checkers.election;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.UNKNOWN;
import static dev.hustings.checkers.Verdict.VALID;
import static dev.hustings.history.Event.Probe.Outcome.FAILED;
import static dev.hustings.history.Event.Probe.Outcome.OK;
import static dev.hustings.history.Event.Probe.Outcome.REDIRECTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.Event.Disk.Condition;
import dev.hustings.history.Event.Probe.Outcome;
import org.junit.jupiter.api.Test;

class RejoinTest {
    private static final String CHECK = "rejoin";

    private static Story probed(Story story, long until, Outcome second, Outcome third) {
        while (story.now() < until * Story.MS) {
            story.at(story.now() / Story.MS + 50)
                    .probe("n1", OK)
                    .probe("n2", second)
                    .probe("n3", third);
        }
        return story;
    }

    private static Story restarted() {
        return new Story(3)
                .withClient()
                .led()
                .kill("n3")
                .at(1000)
                .start("n3")
                .follower("n3", 1)
                .healed();
    }

    /** n3 was cut off while n2 took over. */
    private static Story leftBehind() {
        return new Story(3)
                .led()
                .at(1000)
                .isolate("n3")
                .follower("n1", 2)
                .leader("n2", 2)
                .at(2000)
                .healed();
    }

    @Test
    void theRunMayEndAsSoonAsEveryNodeAnswers() {
        assertThat(probed(restarted(), 2000, REDIRECTED, FAILED).recovered()).isFalse();
        Story story = probed(restarted(), 1050, REDIRECTED, OK);
        assertThat(story.recovered()).isTrue();
        story.end().is(CHECK, VALID);
    }

    @Test
    void aRoleReadFromDiskIsNoSign() {
        Story story = probed(restarted(), 7000, REDIRECTED, FAILED);
        assertThat(story.recovered()).isTrue();
        story.is(CHECK, INVALID).startsWith("n3 showed no sign of membership from the final heal at 1.000 s");
        probed(restarted(), 7000, OK, FAILED).is(CHECK, INVALID);
    }

    @Test
    void followersNeedNotAnswerClients() {
        Story story = probed(restarted(), 2000, FAILED, FAILED);
        assertThat(story.recovered()).isTrue();
        story.end().is(CHECK, VALID);
    }

    @Test
    void aRoleAtTheCurrentTermIsASign() {
        leftBehind().at(3000).follower("n3", 2).at(9000).end().is(CHECK, VALID);
        leftBehind().candidate("n3", 2).at(9000).end().is(CHECK, INVALID).contains("while n2 led in term 2");
    }

    @Test
    void silenceCountsOnlyWhereFollowersLogEachTerm() {
        leftBehind().at(9000).end().is(CHECK, SKIPPED).contains("n3");
        leftBehind().follower("n1", 3).leader("n2", 3).at(9000).end().is(CHECK, INVALID);
    }

    @Test
    void aWipedNodeIsExcused() {
        probed(restarted().disk("n3", Condition.WIPED), 7000, REDIRECTED, FAILED)
                .end()
                .is(CHECK, VALID)
                .contains("but n3");
    }

    @Test
    void aSlowStartIsWaitedForAndNeverBlamed() {
        Story story =
                new Story(3).withClient().led().kill("n3").at(1000).launch("n3").healed();
        assertThat(probed(story, 20_000, REDIRECTED, FAILED).recovered()).isFalse();
        assertThat(probed(story, 32_000, REDIRECTED, FAILED).recovered()).isTrue();
        story.end().is(CHECK, UNKNOWN).startsWith("n3 never became ready");
    }

    @Test
    void nobodyIsBlamedForStayingOutOfAClusterWithNoLeader() {
        Story story = new Story(3)
                .led()
                .at(1000)
                .follower("n1", 1)
                .candidate("n3", 2)
                .healed()
                .at(9000)
                .end();
        story.is("election-liveness", INVALID);
        story.is(CHECK, UNKNOWN);
    }

    @Test
    void contendersWithoutAClientShowNothing() {
        Story.lease().led().healed().at(9000).end().is(CHECK, SKIPPED);
    }
}
