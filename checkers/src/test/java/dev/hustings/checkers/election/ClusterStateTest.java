package dev.hustings.checkers.election;

import static dev.hustings.history.SystemInfo.Feature.CHECK_QUORUM;
import static dev.hustings.history.SystemInfo.Feature.PRE_VOTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event.Disk.Condition;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Link;
import dev.hustings.history.Event.Observation.Kind;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClusterStateTest {
    private static boolean calm(Story story) {
        return story.state().isCalm();
    }

    private static Story tolerant(int size) {
        return new Story(size).with(PRE_VOTE, CHECK_QUORUM).led();
    }

    @Test
    void calmNeedsALiveMajority() {
        Story story = new Story(3).led().kill("n1");
        assertThat(calm(story)).isTrue();
        assertThat(calm(story.change("n2", Change.PAUSED))).isFalse();
        assertThat(calm(story.launch("n1"))).isFalse();
        assertThat(calm(story.change("n1", Change.READY))).isTrue();
        assertThat(calm(new Story(4).led().kill("n1").kill("n2"))).isFalse();
    }

    @Test
    void plainRaftNeedsACleanSplit() {
        assertThat(calm(new Story(3).led().isolate("n1"))).isTrue();
        assertThat(calm(new Story(3).led().cut("n1-n2"))).isFalse();
        assertThat(calm(new Story(3).led().cut("n1-n2").kill("n1"))).isTrue();
        assertThat(calm(new Story(3).led().net(Story.cutLink("n2", "n1"), Story.cutLink("n3", "n1"))))
                .isFalse();
        assertThat(calm(tolerant(3).cut("n1-n2"))).isTrue();
        assertThat(calm(tolerant(5).cut("n1-n3", "n1-n4", "n2-n4", "n2-n5", "n3-n5")))
                .isFalse();
    }

    @Test
    void aBadLinkClockOrDiskWithinReachIsNotCalm() {
        assertThat(calm(tolerant(3).net(new Link("n1", "n2", false, 0, 15 * Story.MS, false))))
                .isTrue();
        assertThat(calm(tolerant(3).net(new Link("n1", "n2", false, 0, 16 * Story.MS, false))))
                .isFalse();
        assertThat(calm(tolerant(3).net(new Link("n1", "n2", false, 0.01, 0, false))))
                .isFalse();
        assertThat(calm(tolerant(3).net(new Link("n1", "n2", false, 0, 0, true))))
                .isFalse();
        assertThat(calm(tolerant(3).disk("n1", Condition.SLOW_SYNC))).isFalse();
        assertThat(calm(tolerant(3).clock("n1", 0, 2))).isFalse();
        assertThat(calm(tolerant(3).clock("n1", 0, 2).isolate("n1"))).isTrue();
        assertThat(calm(tolerant(3).clock("n1", -3_600_000, 1))).isTrue();
    }

    @Test
    void aWipedNodeIsNoPartOfAMajority() {
        Story story = new Story(3).led().kill("n1").disk("n1", Condition.WIPED).start("n1");
        assertThat(calm(story)).isTrue();
        assertThat(calm(story.kill("n2"))).isFalse();
    }

    @Test
    void aLargeRingIsDecided() {
        String[] cuts = IntStream.range(0, 41)
                .mapToObj(n -> "n" + (n + 1) + "-n" + ((n + 1) % 41 + 1))
                .limit(40)
                .toArray(String[]::new);
        assertThat(calm(tolerant(41).cut(cuts))).isTrue();
    }

    @Test
    void contendersNeedOnlyOneOfThemAndTheStore() {
        assertThat(calm(Story.lease().begin().kill("n1").kill("n2").kill("zk1")))
                .isTrue();
        assertThat(calm(Story.lease().begin().kill("zk1").kill("zk2"))).isFalse();
        assertThat(calm(Story.lease().begin().kill("n1").kill("n2").cut("n3-zk1", "n3-zk2")))
                .isFalse();
    }

    @Test
    void aLeaderCountsOnlyWithAMajorityAndNoHigherTermInReach() {
        ClusterState isolated = new Story(3).led().isolate("n1").state();
        assertThat(isolated.leader()).contains("n1");
        assertThat(isolated.effectiveLeader()).isEmpty();
        assertThat(new Story(3).led().candidate("n3", 2).state().effectiveLeader())
                .isEmpty();
        assertThat(new Story(3).led().isolate("n3").candidate("n3", 2).state().effectiveLeader())
                .contains("n1");
        assertThat(new Story(3).led().leader("n2", 3).leader("n3", 2).state().leader())
                .contains("n2");
    }

    @Test
    void aLineBelongsToTheProcessThatWroteIt() {
        Story story = new Story(3).begin().kill("n1").leader("n1", 4);
        assertThat(story.state().leader()).isEmpty();
        assertThat(story.state().latestTerm()).isEqualTo(4);
        assertThat(story.says("n1", 2, Kind.FOLLOWER, 4L, null)
                        .start("n1")
                        .state()
                        .role("n1"))
                .contains(Kind.FOLLOWER);
        assertThat(story.says("n1", 1, Kind.LEADER, 5L, null).state().leader()).isEmpty();
    }

    @Test
    void aStepDownWithoutATermKeepsTheLastOne() {
        ClusterState state =
                new Story(3).led().says("n1", 1, Kind.FOLLOWER, null, null).state();
        assertThat(state.leader()).isEmpty();
        assertThat(state.term("n1")).hasValue(1);
    }

    @Test
    void aServicesLeaderIsItsOwn() {
        ClusterState state = Story.lease()
                .begin()
                .leader("zk2", 9)
                .leader("n3", 0)
                .leader("n3", 0)
                .state();
        assertThat(state.leader("zk")).contains("zk2");
        assertThat(state.leader()).contains("n3");
        assertThat(state.leadersElected()).isEqualTo(1);
    }
}
