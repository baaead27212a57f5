package dev.hustings.node.raft;

import dev.hustings.node.raft.Message.AppendEntries;
import dev.hustings.node.raft.Message.Appended;
import dev.hustings.node.raft.Message.Rejected;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** One term as leader: replicating the log (5.3), committing it (5.4.2) and answering clients (8). */
final class Leadership {
    /** With its headers, a batch fits one Ethernet frame. */
    private static final int BATCH_BYTES = 1300;

    /** A leader that is cut off must not pile up requests without end. */
    private static final int MAX_WAITING = 1024;

    private record Read(String key, long readIndex, long round, Consumer<Reply> client) {}

    private final Replica self;
    private final Rules.ReadGuard readGuard;
    private final Map<String, Progress> followers = new LinkedHashMap<>();
    private final Map<Long, Consumer<Reply>> writes = new LinkedHashMap<>();
    private final Queue<Read> reads = new ArrayDeque<>();

    /** All that earlier leaders committed lies at or before this index (5.4.1). */
    private final long inheritedIndex;

    private long round;
    private boolean roundDue = true;
    private long heartbeatAt;

    Leadership(Replica self) {
        this.self = self;
        readGuard = self.rules.newReadGuard(self.config.options());
        inheritedIndex = self.log.lastIndex();
        for (String peer : self.peers) {
            followers.put(peer, new Progress(inheritedIndex + 1, self.clock.nanos()));
        }
        heartbeat();
    }

    long heartbeatAt() {
        return heartbeatAt;
    }

    void heartbeat() {
        roundDue = true;
        heartbeatAt = self.clock.nanos() + self.config.options().heartbeat().toNanos();
    }

    boolean hasLostQuorum() {
        long now = self.clock.nanos();
        long silence = now - reachedByQuorum(now, follower -> follower.heardAt);
        return silence > self.config.options().maxElectionTimeout().toNanos();
    }

    void submit(Request request, Consumer<Reply> client) {
        if (writes.size() + reads.size() >= MAX_WAITING) {
            self.answer(client, new Reply.Refused("too many requests are waiting for a majority"));
        } else if (request instanceof Request.Get get) {
            read(get.key(), client);
        } else {
            self.log.append(new Entry(self.term(), (Command) request));
            writes.put(self.log.lastIndex(), client);
        }
    }

    /** The read index of thesis 6.4: a read must see all that may have been committed when it arrived. */
    private void read(String key, Consumer<Reply> client) {
        // Inherited entries commit only under one of this term. The paper appends that no-op on winning; this waits
        // until a read needs it, since a write does as well.
        if (self.commitIndex < inheritedIndex && !commitsByCounting(self.log.lastIndex())) {
            self.log.append(new Entry(self.term(), new Command.NoOp()));
        }
        reads.add(new Read(key, Math.max(self.commitIndex, inheritedIndex), round + 1, client));
        roundDue = true;
    }

    void onAppended(String from, Appended appended) {
        heardFrom(from, appended.round()).appended(Math.min(appended.matchIndex(), self.log.lastIndex()));
    }

    void onRejected(String from, Rejected rejected) {
        heardFrom(from, rejected.round()).rejected(rejected, self.log);
    }

    private Progress heardFrom(String peer, long answeredRound) {
        Progress follower = Objects.requireNonNull(followers.get(peer));
        follower.heard(answeredRound, self.clock.nanos());
        return follower;
    }

    /** Does all that has become possible. The leader may count its own log, which is saved before anyone is told. */
    void advance() {
        commit();
        answerWrites();
        answerReads();
        if (roundDue) {
            round++;
        }
        followers.forEach(this::replicate);
        roundDue = false;
    }

    private void commit() {
        long index = reachedByQuorum(self.log.lastIndex(), follower -> follower.matchIndex);
        if (index > self.commitIndex && commitsByCounting(index)) {
            self.commitIndex = index;
        }
    }

    private boolean commitsByCounting(long index) {
        return self.rules.commitsByCounting(self.log.termAt(index), self.term());
    }

    private void answerWrites() {
        long limit = self.rules.leaderAppliesUpTo(self.commitIndex, self.log.lastIndex());
        while (self.machine.appliedIndex() < Math.min(limit, self.log.lastIndex())) {
            Reply reply = self.machine.applyNext(self.log);
            Consumer<Reply> client = writes.remove(self.machine.appliedIndex());
            if (client != null) {
                self.answer(client, reply);
            }
        }
    }

    private void answerReads() {
        long confirmedRound = reachedByQuorum(round + 1, follower -> follower.answeredRound);
        while (!reads.isEmpty()
                && readGuard.allows(reads.element().round(), confirmedRound)
                && reads.element().readIndex() <= self.machine.appliedIndex()) {
            Read read = reads.remove();
            self.answer(read.client(), self.machine.read(read.key()));
        }
    }

    private void replicate(String peer, Progress follower) {
        boolean owesHeartbeat = roundDue;
        while (follower.hasRoom() && follower.nextIndex <= self.log.lastIndex()) {
            send(peer, follower, self.log.batch(follower.nextIndex, BATCH_BYTES));
            owesHeartbeat = false;
        }
        // There is no retry timer: a follower that missed entries rejects the next heartbeat, and gets them again.
        if (owesHeartbeat) {
            send(peer, follower, List.of());
        }
    }

    private void send(String peer, Progress follower, List<Entry> entries) {
        Position previous = self.log.position(follower.nextIndex - 1);
        self.send(peer, new AppendEntries(self.term(), previous, entries, self.commitIndex, round));
        follower.sent(entries.size());
    }

    /** The highest value that a majority, the leader included, has reached. */
    private long reachedByQuorum(long own, ToLongFunction<Progress> value) {
        long[] values = new long[followers.size() + 1];
        int count = 0;
        for (Progress follower : followers.values()) {
            values[count++] = value.applyAsLong(follower);
        }
        values[count] = own;
        Arrays.sort(values);
        return values[values.length - self.quorum()];
    }

    /** The next leader may commit the waiting writes or overwrite them. Reads leave no trace. */
    void end() {
        for (Consumer<Reply> client : writes.values()) {
            self.answer(client, new Reply.Unknown("the leader stepped down before the write was committed"));
        }
        for (Read read : reads) {
            self.answer(read.client(), new Reply.Refused("the leader stepped down"));
        }
    }
}
