package dev.hustings.node.sim;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Config;
import dev.hustings.node.raft.Message;
import dev.hustings.node.raft.Output;
import dev.hustings.node.raft.Parts;
import dev.hustings.node.raft.Raft;
import dev.hustings.node.raft.Reply;
import dev.hustings.node.raft.Request;
import dev.hustings.node.raft.Role;
import dev.hustings.node.raft.Rules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A machine with a disk, two clocks and perhaps a running node. A fault that is already in force changes nothing. */
public final class SimulatedNode {
    /** Input is saved and answered up to this much later, and a crash in between loses it. */
    private static final long MAX_SYNC_NANOS = 400_000;

    /** What a paused process's socket buffer holds. */
    private static final int MAX_UNREAD_MESSAGES = 256;

    private final Simulation simulation;
    private final Config config;
    private final @Nullable Bug bug;
    private final Random random;
    private final MemoryStorage disk = new MemoryStorage();

    private @Nullable Incarnation process;
    private Role role = Role.FOLLOWER;
    private long term;

    private double rate = 1;
    private long rateSince;
    private long monotonicAtRateChange;
    private long wallOffset;

    SimulatedNode(Simulation simulation, Config config, @Nullable Bug bug, Random random) {
        this.simulation = simulation;
        this.config = config;
        this.bug = bug;
        this.random = random;
    }

    public String id() {
        return config.id();
    }

    /** The role it last announced. */
    public Role role() {
        return role;
    }

    /** The term it last announced. */
    public long term() {
        return term;
    }

    /** True while paused, too. */
    public boolean isRunning() {
        return process != null;
    }

    public boolean isPaused() {
        return process != null && process.paused;
    }

    public MemoryStorage disk() {
        return disk;
    }

    public void start() {
        if (process == null) {
            process = new Incarnation();
            process.work();
        }
    }

    /** Ends the process. What it wrote stays, synced or not. Waiting clients get {@link Reply.Unknown}. */
    public void kill() {
        if (process != null) {
            process.clients.values().forEach(client -> answer(client, new Reply.Unknown("the connection broke")));
            process = null;
            role = Role.FOLLOWER;
        }
    }

    /** Kills the process, and loses what was not synced. */
    public void powerOff() {
        kill();
        disk.losePower();
    }

    /** Stops the process. Its clocks run on, and its input waits. */
    public void pause() {
        if (process != null) {
            process.paused = true;
        }
    }

    public void resume() {
        if (process != null) {
            process.paused = false;
            process.work();
        }
    }

    /** Steps the wall clock, forward or back. The monotonic clock does not notice. */
    public void jumpClock(Duration by) {
        wallOffset += by.toNanos();
    }

    /** Makes both clocks run this many times as fast as true time, from now on and with no step. */
    public void setClockRate(double newRate) {
        monotonicAtRateChange = monotonicNanos();
        rateSince = simulation.nowNanos();
        rate = newRate;
        if (process != null) {
            process.work();
        }
    }

    /**
     * Sends a client's request, which no cut affects. The client is called later, at most once: with {@link
     * Reply.Refused} if the node is down, and not at all while the node is paused or waits for a majority.
     */
    public void submit(Request request, Consumer<Reply> client) {
        Incarnation current = process;
        if (current == null) {
            answer(client, new Reply.Refused("connection refused"));
            return;
        }
        long id = current.requests++;
        current.clients.put(id, client);
        current.input.add(() -> current.raft.submit(request, reply -> {
            current.clients.remove(id);
            answer(client, reply);
        }));
        current.work();
    }

    void receive(String from, Message message) {
        Incarnation current = process;
        if (current != null && current.input.size() < MAX_UNREAD_MESSAGES) {
            current.input.add(() -> current.raft.receive(from, message));
            current.work();
        }
    }

    private void answer(Consumer<Reply> client, Reply reply) {
        simulation.schedule(Link.LAN.latency().toNanos(), () -> client.accept(reply));
    }

    private long monotonicNanos() {
        return monotonicAtRateChange + (long) ((simulation.nowNanos() - rateSince) * rate);
    }

    /** One life of the process, and its event loop. */
    private final class Incarnation implements Output {
        final List<Runnable> input = new ArrayList<>();
        final Map<Long, Consumer<Reply>> clients = new LinkedHashMap<>();
        final Parts parts;
        final Raft raft;
        long requests;
        boolean paused;
        private boolean flushDue;
        private long wakeAt = Long.MAX_VALUE;

        Incarnation() {
            Parts correct = new Parts(new Rules(), disk, SimulatedNode.this::monotonicNanos);
            parts = bug == null ? correct : bug.plantIn(correct, () -> monotonicNanos() + wallOffset);
            raft = new Raft(config, parts, random, this);
        }

        void work() {
            if (!canRun()) {
                return;
            }
            input.forEach(Runnable::run);
            input.clear();
            raft.tick();
            if (!flushDue) {
                flushDue = true;
                simulation.schedule(random.nextLong(MAX_SYNC_NANOS), this::flush);
            }
        }

        private void flush() {
            flushDue = false;
            if (!canRun()) {
                return;
            }
            raft.flush();
            long delay = (long) (Math.max(0, raft.deadline() - parts.clock().nanos()) / rate) + 1;
            long at = simulation.nowNanos() + delay;
            if (at < wakeAt) {
                wakeAt = at;
                simulation.schedule(delay, () -> {
                    if (wakeAt == at) {
                        wakeAt = Long.MAX_VALUE;
                        work();
                    }
                });
            }
        }

        private boolean canRun() {
            return process == this && !paused;
        }

        @Override
        public void send(String to, Message message) {
            simulation.network().send(id(), to, message);
        }

        @Override
        public void became(Role newRole, long newTerm) {
            role = newRole;
            term = newTerm;
            simulation.tell(listener -> listener.became(id(), newRole, newTerm));
        }

        @Override
        public void voted(String candidate, long voteTerm) {
            simulation.tell(listener -> listener.voted(id(), candidate, voteTerm));
        }
    }
}
