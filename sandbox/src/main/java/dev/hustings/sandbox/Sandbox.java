package dev.hustings.sandbox;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A running sandbox. Any thread may call it. Each call returns once its effect is in force, in bounded time, and
 * throws {@link SandboxException} if the sandbox itself has failed. A fault on a node that is not running does nothing
 * and counts no process.
 */
public interface Sandbox extends AutoCloseable {
    /** The end of a {@link PacketRule} that stands for every client outside. */
    String CLIENTS = "clients";

    /** The node's address, 127.X.Y.N. It reaches the node from inside and, through the relay, from outside. */
    String address(String node);

    /** The longest that a node's TCP waits between retransmissions; empty where the kernel cannot cap it. */
    Optional<Duration> retransmitCap();

    /** Starts a node that is not running. A program that cannot be run is reported to the listener as an exit. */
    void start(String node, int incarnation, Command command);

    /** Kills the node's processes, delivers all that they had printed, and returns how many there were. */
    int kill(String node);

    /** Like {@link #kill}, but sends SIGTERM first and allows the node {@code patience} to exit. */
    int stop(String node, Duration patience);

    /**
     * Like {@link #kill}, but no packet of its sockets leaves afterwards, and what it had not synced is discarded. That
     * is discarded even if the node is not running.
     */
    PowerLoss powerOff(String node);

    /** Freezes the node's processes, and returns how many there are. */
    int pause(String node);

    int resume(String node);

    /** Replaces every rule at once. Packets that a removed rule was holding are sent on, in order. */
    void setNetwork(List<PacketRule> rules);

    /** What each rule has done so far, by its id, removed rules included. */
    Map<Integer, PacketCounts> packetCounts();

    /**
     * Sets a node's clock, for its present processes and its future ones, and returns how many are skewed now.
     *
     * @param offset the sum of the wall clock's jumps
     * @param rate the speed of the wall and monotonic clocks from now on; changing it steps neither
     */
    int setClock(String node, Duration offset, double rate);

    /** Makes each of the node's syncs take {@code delay} longer, or fail; returns how many were affected until now. */
    long setSync(String node, Duration delay, boolean fail);

    /**
     * Runs a command beside the node, with its address, host name, clock and disk, whether or not it is running. After a
     * power loss it has no network until the node starts.
     */
    ExecResult exec(String node, Command command, Duration timeout);

    /** Ends every process and frees every address, without waiting for their last output. Calling it again does nothing. */
    @Override
    void close();

    /** A program, found on the PATH of {@code env} if it has no slash, and its whole environment. No shell sees it. */
    record Command(List<String> words, Map<String, String> env) {}

    /** How a command ended: its status (128 plus the signal, if killed) and the end of what it printed. */
    record ExecResult(int exitCode, boolean timedOut, String output) {}

    /** What a power loss did. */
    record PowerLoss(int processes, long bytesDiscarded) {}

    /** How many packets a rule saw, and what it did to them. */
    record PacketCounts(long matched, long dropped, long delayed, long duplicated, long reordered, long held) {}
}
