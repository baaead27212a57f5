package dev.hustings.nemesis;

import dev.hustings.history.FaultKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of a script. Wherever a step takes nodes, it takes the words that {@link Cast} resolves: a node, a role, or
 * a name that an earlier step gave.
 */
public sealed interface Step {
    /** The kind of fault that this is; null for a step that heals, waits, or is no fault of a listed kind. */
    default @Nullable FaultKind kind() {
        return null;
    }

    /** A step that cuts links both ways. */
    sealed interface Split extends Step {
        @Override
        default FaultKind kind() {
            return FaultKind.PARTITION;
        }
    }

    /** Cuts each of the nodes off from every other. Clients still reach them. */
    record Isolate(List<String> nodes) implements Split {}

    /** Cuts the links between listed nodes that share no group. Groups may overlap. */
    record Partition(List<List<String>> groups) implements Split {}

    /** Cuts every link but these. */
    record Links(List<List<String>> pairs) implements Split {}

    /** A partition of a well-known shape, over nodes in a seeded order. */
    record Shaped(Shape shape) implements Split {}

    /** Does something to the packets on a route. */
    record Impair(Route route, Impairment impairment) implements Step {
        @Override
        public FaultKind kind() {
            return impairment instanceof Impairment.Cut ? FaultKind.PARTITION : FaultKind.PACKET;
        }
    }

    /** Cuts and heals one route by turns. */
    record Flap(Route route, Duration down, Duration up, int times) implements Step {
        @Override
        public FaultKind kind() {
            return FaultKind.PARTITION;
        }
    }

    /** Does something to nodes' processes. */
    record Control(Action action, List<String> nodes) implements Step {
        @Override
        public @Nullable FaultKind kind() {
            return switch (action) {
                case KILL, STOP, RESTART, WIPE -> FaultKind.KILL;
                case POWER_OFF -> FaultKind.POWER_LOSS;
                case PAUSE -> FaultKind.PAUSE;
                case START, RESUME -> null;
            };
        }
    }

    /** What a {@link Control} does. {@code RESTART} is a kill and a start; {@code WIPE} a kill and an emptied folder. */
    enum Action {
        KILL,
        STOP,
        POWER_OFF,
        WIPE,
        START,
        RESTART,
        PAUSE,
        RESUME
    }

    /**
     * Changes nodes' clocks.
     *
     * @param jump moves the wall clock
     * @param rate the speed of the wall and monotonic clocks; null leaves it
     * @param strobe if given, the jump is undone and done again at this interval until healed
     */
    record Skew(
            List<String> nodes,
            Duration jump,
            @Nullable Double rate,
            @Nullable Duration strobe) implements Step {
        @Override
        public FaultKind kind() {
            return FaultKind.CLOCK;
        }
    }

    /** Takes bytes off the end of a file in a node's folder. The file may be a glob, of which the newest match is meant. */
    record Truncate(String node, String file, long bytes) implements Step {}

    /** Flips one bit of the byte at an offset, which counts from the end if negative and is seeded if null. */
    record FlipBit(String node, String file, @Nullable Long offset) implements Step {}

    /** Makes nodes' syncs slow, or fail. */
    record Sync(List<String> nodes, Duration delay, boolean fail) implements Step {}

    /** Stops or resumes the writes of the workload and the probe. Constant writes hide bugs that need a quiet spell. */
    record Writes(boolean on) implements Step {}

    /** Undoes every fault in a scope. */
    record Heal(Scope scope) implements Step {}

    /** What a {@link Heal} undoes. {@code ALL} also starts what is down. */
    enum Scope {
        ALL,
        NETWORK,
        CLOCKS
    }

    /** Undoes what was done to the packets on one route. */
    record HealRoute(Route route) implements Step {}

    /** Runs a command, whose words may hold placeholders, beside a node. */
    record Exec(String node, List<String> words, Duration timeout) implements Step {}

    /** Does to a node whatever a class of the user's does. */
    record Inject(String node, String className) implements Step {}

    /**
     * Waits for something to be observed.
     *
     * @param node who must do it; null for anyone
     * @param pattern for {@link Trigger#LOG}, the regular expression to find
     * @param as a name for the node that did it
     * @param limit null for the liveness deadline
     * @param optional whether the script goes on if it never happens, skipping the steps that use its name
     */
    record Await(
            Trigger trigger,
            @Nullable String node,
            @Nullable String pattern,
            @Nullable String as,
            @Nullable Duration limit,
            boolean optional)
            implements Step {

        public static Await of(Trigger trigger) {
            return new Await(trigger, null, null, null, null, false);
        }
    }

    /** Gives names to distinct nodes, none of which is among {@code except}. */
    record Name(Map<String, String> names, List<String> except) implements Step {}

    /** Lets time pass. */
    record Sleep(Duration duration) implements Step {}

    /** Waits until this long after the last {@code at: 0ms}, or else after the script began. */
    record At(Duration offset) implements Step {}

    /** Does its steps again and again. */
    record Repeat(int times, List<Step> steps) implements Step {}

    /**
     * A client's operation.
     *
     * @param value for a compare-and-set, the list of its old and new value
     * @param timeout null for the workload's
     * @param background whether the script goes on without waiting for the result
     * @param expect {@code ok}, {@code fail} or {@code info}; null for no expectation
     * @param returns for a read, a list that holds the one value expected; null for no expectation
     */
    record Call(
            String f,
            String node,
            @Nullable Object key,
            @Nullable Object value,
            @Nullable Duration timeout,
            boolean background,
            @Nullable String expect,
            @Nullable List<@Nullable Object> returns)
            implements Step {}

    /** Expects this node to be the leader now. */
    record ExpectLeader(String node) implements Step {}

    /**
     * Expects something of the election in which a node first stood since the last expectation.
     *
     * @param votes how many nodes voted for it, itself included; null for any number
     * @param winner who led that term, or {@link #NOBODY}; null for no expectation
     */
    record ExpectElection(
            String stood, @Nullable Integer votes, @Nullable String winner) implements Step {
        public static final String NOBODY = "none";
    }
}
