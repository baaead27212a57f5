package dev.hustings.checkers.election;

import dev.hustings.checkers.cluster.Calm;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every judge needs to know of the run so far. */
final class Run {
    /** In deadlines of real time: how long a live run waits for a verdict that starvation or silence holds up. */
    private static final int PATIENCE = 4;

    private static final Set<String> WRITES = Set.of("write", "cas", "add", "put", "append");

    final Header header;
    final SystemInfo subject;
    final ClusterState state;

    /** Time that may be held against the system. It allows for starvation having unseated a leader or spoiled a vote. */
    final FairClock clock;

    /** Time that may be counted in its favour. */
    final FairClock credit;

    final long timeout;
    final long deadline;

    private final Map<Mark.Turn, Mark> marks = new EnumMap<>(Mark.Turn.class);
    private final Map<Integer, Long> invocations = new HashMap<>();
    private @Nullable Stretch stretch;
    private Event.@Nullable Fault command;
    private Event.@Nullable Disk damage;
    private boolean sharded;
    private boolean written;

    Run(Header header) {
        this.header = header;
        subject = header.subject();
        state = new ClusterState(header);
        timeout = subject.electionTimeout().toNanos();
        clock = new FairClock(timeout / 3, 2 * timeout);
        credit = new FairClock(0, 0);
        deadline = Deadline.of(header).toNanos();
    }

    /** Returns whether the event changed the conditions under which the nodes run. */
    boolean accept(Event event) {
        state.accept(event);
        boolean changed = event instanceof Event.Lifecycle
                || event instanceof Event.Network
                || event instanceof Event.Clock
                || event instanceof Event.Disk;
        if (event instanceof Mark mark) {
            marks.putIfAbsent(mark.turn(), mark);
            changed = mark.turn() == Mark.Turn.BEGAN;
        } else if (event instanceof Observation seen) {
            sharded |= seen.group() != null && state.isSubject(seen.node());
        } else if (event instanceof Event.Fault fault && fault.action().equals("exec")) {
            command = fault;
        } else if (event instanceof Event.Disk disk && erases(disk)) {
            damage = disk;
        }
        if (changed && has(Mark.Turn.BEGAN)) {
            Calm calm = state.calm().orElse(null);
            if (calm == null) {
                stretch = null;
            } else if (stretch == null || !stretch.calm().shape().equals(calm.shape())) {
                stretch = new Stretch(event.time(), calm);
            }
        }
        return changed;
    }

    static boolean erases(Event.Disk disk) {
        return disk.condition() == Event.Disk.Condition.WIPED || disk.condition() == Event.Disk.Condition.DAMAGED;
    }

    /** The success that the event completes, if it does. */
    @Nullable
    Answer answer(Event event) {
        Answer answer = null;
        if (event instanceof Event.Probe probe && probe.outcome() == Event.Probe.Outcome.OK) {
            answer = new Answer(probe.node(), probe.invokedAt(), probe.time(), true);
        } else if (event instanceof Event.Op op && op.type() == Event.Op.Type.INVOKE) {
            invocations.put(op.process(), op.time());
        } else if (event instanceof Event.Op op) {
            Long invokedAt = invocations.remove(op.process());
            if (invokedAt != null && op.type() == Event.Op.Type.OK) {
                String node = Objects.requireNonNullElse(op.node(), "");
                answer = new Answer(node, invokedAt, op.time(), WRITES.contains(op.f()));
            }
        }
        written |= answer != null && answer.write();
        return answer;
    }

    boolean has(Mark.Turn turn) {
        return marks.containsKey(turn);
    }

    @Nullable
    Mark mark(Mark.Turn turn) {
        return marks.get(turn);
    }

    /** Null unless the run has begun and the cluster is calm. */
    @Nullable
    Stretch stretch() {
        return stretch;
    }

    /** The latest command that a script ran on a node. */
    Event.@Nullable Fault command() {
        return command;
    }

    /** The latest time that a node's files were wiped or damaged. */
    Event.@Nullable Disk damage() {
        return damage;
    }

    boolean isSharded() {
        return sharded;
    }

    boolean hasWritten() {
        return written;
    }

    boolean observes(Observation.Kind kind) {
        return subject.observes().contains(kind);
    }

    /** Whether a leader that has been in place since the given time has lasted. */
    boolean hasLasted(long since, long now) {
        return clock.exceeds(since, now, 2 * timeout - 1);
    }

    boolean isOutOfPatience(long since, long now) {
        return now - since > PATIENCE * (deadline + 2 * timeout);
    }

    /** Why nothing can be said of leaders, if none was ever seen. */
    @Nullable
    String noLeaderSeen() {
        if (state.leadersElected() > 0) {
            return null;
        }
        return (written
                        ? "Writes succeeded but the leader pattern never matched, so the pattern is wrong"
                        : "The leader pattern never matched: either it is wrong, or no leader was ever elected")
                + " (`hustings probe` shows the nearest log lines)";
    }
}
