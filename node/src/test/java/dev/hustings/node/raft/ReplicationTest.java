package dev.hustings.node.raft;

import static dev.hustings.node.raft.Transcript.at;
import static dev.hustings.node.raft.Transcript.entries;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.node.raft.Message.AppendEntries;
import dev.hustings.node.raft.Message.Appended;
import dev.hustings.node.raft.Message.Rejected;
import dev.hustings.node.raft.Request.CompareAndSet;
import dev.hustings.node.raft.Request.Get;
import dev.hustings.node.raft.Request.Put;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** In the transcripts, "3@2" is index 3 of term 2, and entries are shown by their terms. */
class ReplicationTest {
    private static Transcript node(long... logTerms) {
        return new Transcript(Options.DEFAULT, "a b c", logTerms);
    }

    /** A leader of term 1 that b has answered. Nothing is heard of c. */
    private static Transcript leader() {
        return node().elect().from("b", new Appended(1, 0, 1)).expect();
    }

    @Test
    @DisplayName("5.3: writes share a sync, and are answered once a majority has them")
    void commits() {
        leader().client(new Put("k", "1"))
                .client(new CompareAndSet("k", "0", "2"))
                .expect(
                        "sync from=1 entries=[1, 1]",
                        "b <- AppendEntries term=1 after=0@0 entries=[1, 1] commit=0 round=1")
                .from("b", new Appended(1, 2, 1))
                .expect("client <- Written[]", "client <- Mismatch[]");
    }

    @Test
    @DisplayName("5.3: a follower replaces a conflicting tail, and syncs its term first and its answer last")
    void overwritesConflict() {
        node(1, 2, 2)
                .from("b", new AppendEntries(3, at(1, 1), entries(3), 0, 1))
                .expect(
                        "sync term=3 vote=null",
                        "sync from=2 entries=[3]",
                        "became FOLLOWER at 3",
                        "b <- Appended term=3 matchIndex=2 round=1");
    }

    @Test
    @DisplayName("Figure 2: a late copy of an old message truncates nothing")
    void lateCopy() {
        node(1, 1, 1)
                .from("b", new AppendEntries(1, at(0, 0), entries(1), 0, 1))
                .from("b", new AppendEntries(1, at(3, 1), List.of(), 0, 2))
                .expect("b <- Appended term=1 matchIndex=1 round=1", "b <- Appended term=1 matchIndex=3 round=2");
    }

    @Test
    @DisplayName("5.3: a rejection names the conflicting term and its first index, or the end of the log")
    void rejects() {
        node(1, 2, 2, 2)
                .from("b", new AppendEntries(2, at(4, 1), List.of(), 0, 1))
                .from("b", new AppendEntries(2, at(9, 2), List.of(), 0, 1))
                .expect(
                        "b <- Rejected term=2 previousIndex=4 conflict=2@2 round=1",
                        "b <- Rejected term=2 previousIndex=9 conflict=5@0 round=1");
    }

    @Test
    @DisplayName("Figure 7: the leader backs up a term at a time, to followers (e) and (f)")
    void backsUp() {
        node(1, 1, 1, 4, 4, 5, 5, 6, 6, 6)
                .elect()
                .from("b", new Rejected(7, 10, at(8, 0), 1))
                .from("c", new Rejected(7, 10, at(7, 3), 1))
                .expect(
                        "b <- AppendEntries term=7 after=7@5 entries=[6, 6, 6] commit=0 round=1",
                        "c <- AppendEntries term=7 after=6@5 entries=[5, 6, 6, 6] commit=0 round=1")
                .from("b", new Rejected(7, 7, at(4, 4), 1))
                .from("c", new Rejected(7, 6, at(4, 2), 1))
                .expect(
                        "b <- AppendEntries term=7 after=5@4 entries=[5, 5, 6, 6, 6] commit=0 round=1",
                        "c <- AppendEntries term=7 after=3@1 entries=[4, 4, 5, 5, 6, 6, 6] commit=0 round=1")
                .from("b", new Rejected(7, 10, at(8, 0), 1))
                .expect();
    }

    @Test
    @DisplayName("5.4.2, Figure 8, and 8: an earlier term's entry commits only under a no-op, which a read waits for")
    void figure8() {
        node(1, 2)
                .elect()
                .from("b", new Appended(3, 2, 1))
                .expect()
                .client(new Get("k"))
                .expect(
                        "sync from=3 entries=[3]",
                        "b <- AppendEntries term=3 after=2@2 entries=[3] commit=0 round=2",
                        "c <- AppendEntries term=3 after=2@2 entries=[] commit=0 round=2")
                .from("c", new Appended(3, 2, 2))
                .expect("c <- AppendEntries term=3 after=2@2 entries=[3] commit=0 round=2")
                .from("b", new Appended(3, 3, 2))
                .expect("client <- Value[value=v2]");
    }

    @Test
    @DisplayName("8: a read waits for a majority to answer a heartbeat sent after it arrived")
    void readIndex() {
        leader().client(new Get("k"))
                .expect(
                        "b <- AppendEntries term=1 after=0@0 entries=[] commit=0 round=2",
                        "c <- AppendEntries term=1 after=0@0 entries=[] commit=0 round=2")
                .from("c", new Appended(1, 0, 1))
                .expect()
                .from("b", new Appended(1, 0, 2))
                .expect("client <- Absent[]");
    }

    @Test
    @DisplayName("5.1: a leader that meets a later term steps down, and cannot say what becomes of its writes")
    void stepsDown() {
        leader().client(new Put("k", "1"))
                .client(new Get("k"))
                .skip()
                .from("c", new Rejected(2, 0, at(1, 0), 0))
                .expect(
                        "sync term=2 vote=null",
                        "client <- Unknown[reason=the leader stepped down before the write was committed]",
                        "client <- Refused[reason=the leader stepped down]",
                        "became FOLLOWER at 2");
    }

    @Test
    @DisplayName("8: a follower sends clients to the leader, if it knows one")
    void redirects() {
        node().client(new Get("k"))
                .expect("client <- Refused[reason=no leader is known]")
                .from("b", new AppendEntries(1, at(0, 0), List.of(), 0, 1))
                .skip()
                .client(new Put("k", "1"))
                .expect("client <- Redirect[leader=b]");
    }

    @Test
    void aLeaderThatNobodyAnswersBoundsWhatItKeepsAndSends() {
        Transcript node = leader();
        for (int i = 0; i < 1030; i++) {
            node.client(new Put("k", "x".repeat(600)));
        }
        List<String> lines = node.take();
        assertThat(lines).filteredOn(line -> line.contains("Refused")).hasSize(6);
        assertThat(lines)
                .filteredOn(line -> line.startsWith("b <-"))
                .hasSize(256)
                .allMatch(line -> line.contains("entries=[1, 1] "));
    }
}
