package dev.hustings.history;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of a history. Every time and duration is in nanoseconds, and times count from the run's start. */
public sealed interface Event {
    /** The end of a {@link Link} that stands for every client. */
    String CLIENTS = "clients";

    long time();

    /**
     * A client's invocation or its completion, with Jepsen's meanings. Keys and values are null, Boolean, Long, Double,
     * String, or lists and maps of those; a compare-and-set's value is the list of its old and new value.
     *
     * @param node the node that the client talked to
     */
    record Op(
            long time,
            int process,
            Type type,
            String f,
            @Nullable Object key,
            @Nullable Object value,
            @Nullable String node,
            @Nullable String error)
            implements Event {

        /** Begins the error of a read whose answer is no value that anyone wrote: it is corrupt, or was misread. */
        public static final String ILLEGIBLE = "the client cannot make out the value in ";

        /** {@code FAIL} did not happen; {@code INFO} may happen at any later time. */
        public enum Type {
            INVOKE,
            OK,
            FAIL,
            INFO
        }
    }

    /**
     * The end of one write by the dedicated probe, which is no part of the workload and uses a key of its own. The
     * probe writes to whoever claims to lead, to each node in turn if none does, and to every node after the final
     * heal.
     */
    record Probe(
            long time,
            long invokedAt,
            String node,
            Outcome outcome,
            @Nullable String error) implements Event {
        /** {@code REDIRECTED} means that the node named another as the leader. */
        public enum Outcome {
            OK,
            REDIRECTED,
            FAILED
        }
    }

    /**
     * What a node said of itself. It is stamped when read, so it may follow the fault that ended its process.
     *
     * @param incarnation which start of the node, from 1
     * @param candidate for a vote, whom it went to: a node's name where known, or else the server's own id
     * @param line the log line or status that says so
     */
    record Observation(
            long time,
            String node,
            int incarnation,
            Kind kind,
            @Nullable Long term,
            @Nullable String group,
            @Nullable String candidate,
            String line)
            implements Event {

        /** A role taken, or a vote cast. */
        public enum Kind {
            LEADER,
            FOLLOWER,
            CANDIDATE,
            VOTE
        }
    }

    /**
     * A change in a node's process. One that takes a node away is recorded before it is done, and one that gives it
     * back after, so a node is never believed to be more available than it is.
     *
     * @param exitCode for {@code EXITED}: the status, or 128 plus the signal
     * @param detail for {@code EXITED}: the node's last lines
     */
    record Lifecycle(
            long time,
            String node,
            int incarnation,
            Change change,
            @Nullable Integer exitCode,
            @Nullable String detail) implements Event {

        /** {@code EXITED} is an end that the harness did not cause. */
        public enum Change {
            STARTED,
            READY,
            PAUSED,
            RESUMED,
            KILLED,
            STOPPED,
            POWERED_OFF,
            EXITED
        }
    }

    /** Every impaired link from now on. A link that is not listed is perfect. */
    record Network(long time, List<Link> links) implements Event {}

    /**
     * What is done to packets in one direction.
     *
     * @param cut nothing gets through: it is dropped, or held until further notice
     * @param loss the share that is dropped
     * @param delay the longest delay, jitter and reordering included
     * @param degraded impaired in a way that the other fields do not capture: only some ports, a bandwidth cap
     */
    record Link(String from, String to, boolean cut, double loss, long delay, boolean degraded) {}

    /**
     * A node's clock from now on.
     *
     * @param offset the sum of the jumps of its wall clock
     * @param rate how fast its wall and monotonic clocks run; 1 is true
     */
    record Clock(long time, String node, long offset, double rate) implements Event {}

    /** A change in a node's disk. */
    record Disk(long time, String node, Condition condition) implements Event {
        /** A {@code WIPED} or {@code DAMAGED} node has forgotten its promises; {@code HEALTHY} ends a sync fault. */
        public enum Condition {
            WIPED,
            DAMAGED,
            SLOW_SYNC,
            FAILING_SYNC,
            HEALTHY
        }
    }

    /**
     * A step of the nemesis, for people. The state that it leads to is recorded by the events that follow.
     *
     * @param id from 1, in order
     * @param kind null for a step that is no fault of a listed kind: a heal, a start, a command
     * @param action the step's name in a script, such as {@code isolate} or {@code heal}
     * @param text the step in words, such as "isolate n3 (leader)"
     */
    record Fault(long time, int id, @Nullable FaultKind kind, String action, List<String> nodes, String text)
            implements Event {}

    /**
     * What a fault did, recorded once it is known. A fault took effect if any count is above zero.
     *
     * @param counts such as {@code packets-dropped}, {@code processes-signalled} or {@code bytes-discarded}
     */
    record Effect(long time, int fault, Map<String, Long> counts) implements Event {}

    /** The machine was too busy to run the nodes on time during the {@code duration} that ends now. */
    record Starved(long time, long duration) implements Event {}

    /** Whether something that a script expected came about. */
    record Expectation(long time, boolean met, String text) implements Event {}

    /** A turn in the run. A history without {@code ENDED} was cut short. */
    record Mark(long time, Turn turn, String text) implements Event {
        /** What turned. */
        public enum Turn {
            /** Every node is ready and set up. No progress is demanded before this. */
            BEGAN,
            /** The final heal is done: no fault is in force, and every node has been started. */
            HEALED,
            /** The script could not go on: an await timed out, or no node had the role that a step named. */
            GAVE_UP,
            /** The user stopped the run. */
            INTERRUPTED,
            /** The harness itself failed. Nothing after this is evidence about the system. */
            BROKE,
            ENDED
        }
    }
}
