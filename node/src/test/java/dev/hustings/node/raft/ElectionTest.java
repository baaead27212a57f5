package dev.hustings.node.raft;

import static dev.hustings.node.raft.Transcript.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.node.raft.Message.AppendEntries;
import dev.hustings.node.raft.Message.Appended;
import dev.hustings.node.raft.Message.PreVote;
import dev.hustings.node.raft.Message.RequestPreVote;
import dev.hustings.node.raft.Message.RequestVote;
import dev.hustings.node.raft.Message.Vote;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** In the transcripts, "3@2" is index 3 of term 2. */
class ElectionTest {
    private static final Options PLAIN = Options.DEFAULT;

    private static AppendEntries heartbeat(long term) {
        return new AppendEntries(term, at(0, 0), List.of(), 0, 1);
    }

    @Test
    @DisplayName("5.2 (a): a follower that hears nothing stands, and a majority makes it leader")
    void wins() {
        new Transcript(PLAIN, "a b c")
                .timeOut()
                .expect(
                        "sync term=1 vote=a",
                        "became CANDIDATE at 1",
                        "voted for a at 1",
                        "b <- RequestVote term=1 last=0@0",
                        "c <- RequestVote term=1 last=0@0")
                .from("c", new Vote(1, false))
                .expect()
                .from("b", new Vote(1, true))
                .expect(
                        "became LEADER at 1",
                        "b <- AppendEntries term=1 after=0@0 entries=[] commit=0 round=1",
                        "c <- AppendEntries term=1 after=0@0 entries=[] commit=0 round=1");
    }

    @Test
    @DisplayName("5.2 (b): a candidate yields to the winner of its term, and keeps its vote")
    void losesToAnother() {
        new Transcript(PLAIN, "a b c")
                .timeOut()
                .skip()
                .from("b", heartbeat(1))
                .expect("became FOLLOWER at 1", "b <- Appended term=1 matchIndex=0 round=1")
                .from("c", new RequestVote(1, at(0, 0)))
                .expect("c <- Vote term=1 granted=false");
    }

    @Test
    @DisplayName("5.2 (c): a candidate repeats its request, and after a split vote stands in a new term")
    void splitVote() {
        new Transcript(PLAIN, "a b")
                .timeOut()
                .skip()
                .from("b", new RequestVote(1, at(0, 0)))
                .expect("b <- Vote term=1 granted=false")
                .pass(PLAIN.heartbeat())
                .expect("b <- RequestVote term=1 last=0@0")
                .timeOut()
                .expect(
                        "sync term=2 vote=a",
                        "became CANDIDATE at 2",
                        "voted for a at 2",
                        "b <- RequestVote term=2 last=0@0");
    }

    @Test
    @DisplayName("5.2: each timeout is drawn anew from the range, and fires at its exact deadline")
    void timeouts() {
        Transcript node = new Transcript(PLAIN, "a b c");
        List<Duration> timeouts = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            timeouts.add(node.from("b", heartbeat(1)).skip().untilDeadline());
        }
        assertThat(timeouts)
                .doesNotHaveDuplicates()
                .allSatisfy(timeout ->
                        assertThat(timeout).isBetween(PLAIN.minElectionTimeout(), PLAIN.maxElectionTimeout()));
        node.pass(node.untilDeadline().minusNanos(1)).expect();
        assertThat(node.pass(Duration.ofNanos(1)).take()).contains("became CANDIDATE at 2");
    }

    @Test
    @DisplayName("5.2: one vote a term, synced before it is sent")
    void votesOnce() {
        new Transcript(PLAIN, "a b c")
                .from("b", new RequestVote(1, at(0, 0)))
                .expect(
                        "sync term=1 vote=b",
                        "became FOLLOWER at 1",
                        "voted for b at 1",
                        "b <- Vote term=1 granted=true")
                .from("c", new RequestVote(1, at(0, 0)))
                .expect("c <- Vote term=1 granted=false")
                .from("b", new RequestVote(1, at(0, 0)))
                .expect("b <- Vote term=1 granted=true");
    }

    @Test
    @DisplayName("Figure 2: a vote outlives a restart")
    void remembersVote() {
        new Transcript(PLAIN, "a b c", new Ballot(4, "b"))
                .from("c", new RequestVote(4, at(0, 0)))
                .expect("c <- Vote term=4 granted=false");
    }

    @Test
    @DisplayName("5.2: a repeated vote and a vote of an earlier term add nothing")
    void countsVotersOfThisTerm() {
        Transcript node = new Transcript(PLAIN, "a b c d e")
                .timeOut()
                .timeOut()
                .skip()
                .from("b", new Vote(2, true))
                .from("b", new Vote(2, true))
                .from("c", new Vote(1, true))
                .from("d", new PreVote(2, true))
                .expect();
        assertThat(node.from("c", new Vote(2, true)).take()).startsWith("became LEADER at 2");
    }

    @Test
    @DisplayName("5.4.1: a later last term wins, then the longer log; a refusal leaves the timer alone")
    void electionRestriction() {
        Transcript node = new Transcript(PLAIN, "a b c", 1, 2, 2);
        Duration before = node.untilDeadline();
        node.from("b", new RequestVote(3, at(9, 1)))
                .expect("sync term=3 vote=null", "became FOLLOWER at 3", "b <- Vote term=3 granted=false")
                .from("c", new RequestVote(3, at(2, 2)))
                .expect("c <- Vote term=3 granted=false");
        assertThat(node.untilDeadline()).isEqualTo(before);
        assertThat(node.from("b", new RequestVote(4, at(1, 3))).take()).endsWith("b <- Vote term=4 granted=true");
    }

    @Test
    @DisplayName("5.1: a request of a past term is refused with the current one")
    void staleRequests() {
        new Transcript(PLAIN, "a b c", 5)
                .from("b", new RequestVote(4, at(9, 9)))
                .from("c", heartbeat(4))
                .expect("b <- Vote term=5 granted=false", "c <- Rejected term=5 previousIndex=0 conflict=1@0 round=0");
    }

    @Test
    @DisplayName("Thesis 9.6: the term rises only once a majority would vote")
    void preVote() {
        new Transcript(PLAIN.withPreVote(true), "a b")
                .timeOut()
                .expect("b <- RequestPreVote term=1 last=0@0")
                .timeOut()
                .expect("b <- RequestPreVote term=1 last=0@0")
                .from("b", new Vote(0, true))
                .expect()
                .from("b", new PreVote(1, true))
                .expect(
                        "sync term=1 vote=a",
                        "became CANDIDATE at 1",
                        "voted for a at 1",
                        "b <- RequestVote term=1 last=0@0");
    }

    @Test
    @DisplayName("Thesis 9.6: a pre-vote changes nothing, and is refused while a leader is heard")
    void answersPreVote() {
        Transcript node = new Transcript(PLAIN.withPreVote(true), "a b c")
                .from("b", heartbeat(1))
                .skip();
        node.from("c", new RequestPreVote(2, at(0, 0)))
                .expect("c <- PreVote term=1 granted=false")
                .pass(PLAIN.minElectionTimeout())
                .from("c", new RequestPreVote(2, at(0, 0)))
                .expect("c <- PreVote term=2 granted=true");
    }

    @Test
    @DisplayName("Thesis 6.2 and 4.2.3: a leader ignores candidates while a majority answers, and then steps down")
    void checkQuorum() {
        Transcript node = new Transcript(PLAIN.withCheckQuorum(true), "a b c").elect();
        node.timeOut().from("b", new Appended(1, 0, 1)).skip();
        node.from("c", new RequestVote(7, at(0, 0))).expect();
        assertThat(node.timeOut().take())
                .allMatch(line -> line.contains("AppendEntries"))
                .hasSize(2);
        node.pass(PLAIN.heartbeat()).expect("became FOLLOWER at 1");
    }
}
