package dev.hustings.node.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.node.raft.Message.Vote;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Node "a" alone, with the test playing its peers, its clock and its clients. All that it does becomes a line. */
final class Transcript implements Storage, Output {
    private final List<String> lines = new ArrayList<>();
    private final Saved saved;
    private final Raft raft;
    private long now;

    /** The node starts with one entry of each of these terms, in the last of them. */
    Transcript(Options options, String members, long... logTerms) {
        this(options, members, new Ballot(logTerms.length == 0 ? 0 : logTerms[logTerms.length - 1], null), logTerms);
    }

    Transcript(Options options, String members, Ballot ballot, long... logTerms) {
        saved = new Saved(ballot, entries(logTerms));
        Config config = new Config("a", List.of(members.split(" ")), options);
        raft = new Raft(config, new Parts(new Rules(), this, () -> now), new Random(1), this);
        expect("became FOLLOWER at " + ballot.term());
    }

    /** Each sets k to its term. */
    static List<Entry> entries(long... terms) {
        return Arrays.stream(terms)
                .mapToObj(term -> new Entry(term, new Request.Put("k", "v" + term)))
                .toList();
    }

    static Position at(long index, long term) {
        return new Position(index, term);
    }

    Transcript from(String peer, Message message) {
        raft.receive(peer, message);
        return this;
    }

    Transcript client(Request request) {
        raft.submit(request, reply -> lines.add("client <- " + reply));
        return this;
    }

    Transcript pass(Duration time) {
        now += time.toNanos();
        raft.tick();
        return this;
    }

    Duration untilDeadline() {
        return Duration.ofNanos(raft.deadline() - now);
    }

    Transcript timeOut() {
        return pass(Options.DEFAULT.maxElectionTimeout());
    }

    /** Wins the next election of a three-node cluster, and sends the first heartbeat. */
    Transcript elect() {
        return timeOut().from("b", new Vote(saved.ballot().term() + 1, true)).skip();
    }

    /** Flushes, and demands exactly these lines. */
    Transcript expect(String... expected) {
        assertThat(lines).as("nothing happens before the flush").isEmpty();
        assertThat(take()).containsExactly(expected);
        return this;
    }

    Transcript skip() {
        take();
        return this;
    }

    List<String> take() {
        raft.flush();
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    @Override
    public void send(String to, Message message) {
        lines.add(to + " <- " + describe(message));
    }

    private static String describe(Message message) {
        if (message instanceof Message.AppendEntries append) {
            return "AppendEntries term=%d after=%d@%d entries=%s commit=%d round=%d"
                    .formatted(
                            append.term(),
                            append.previous().index(),
                            append.previous().term(),
                            terms(append.entries()),
                            append.commitIndex(),
                            append.round());
        }
        return message.toString()
                .replaceAll("Position\\[index=(\\d+), term=(\\d+)]", "$1@$2")
                .replace("[", " ")
                .replaceAll("[,\\]]", "");
    }

    private static List<Long> terms(List<Entry> entries) {
        return entries.stream().map(Entry::term).toList();
    }

    @Override
    public void became(Role role, long term) {
        lines.add("became " + role + " at " + term);
    }

    @Override
    public void voted(String candidate, long term) {
        lines.add("voted for " + candidate + " at " + term);
    }

    @Override
    public Saved load() {
        return saved;
    }

    @Override
    public void writeBallot(Ballot ballot) {
        lines.add("write term=" + ballot.term() + " vote=" + ballot.votedFor());
    }

    @Override
    public void syncBallot() {
        synced();
    }

    @Override
    public void writeEntries(long firstIndex, List<Entry> entries) {
        lines.add("write from=" + firstIndex + " entries=" + terms(entries));
    }

    @Override
    public void syncEntries() {
        synced();
    }

    private void synced() {
        lines.add(lines.remove(lines.size() - 1).replace("write", "sync"));
    }
}
