package dev.hustings.sandbox;

import java.util.Set;

/**
 * Hears from a sandbox, on one thread and in order. A listener must not block, nor call the sandbox. Times are those of
 * this JVM's {@link System#nanoTime}.
 */
public interface SandboxListener {
    /** A line of a node's output or error stream, without its ending. A very long line comes in pieces. */
    void line(long time, String node, int incarnation, byte[] line);

    /** The TCP and UDP ports that a node has open changed. The relay already serves the TCP ones. */
    void ports(String node, int incarnation, Set<Integer> ports);

    /** A node ended though no call ended it. Its output has been delivered. A signal is 128 plus its number. */
    void exited(String node, int incarnation, int exitCode);

    /** The machine was too busy to run the nodes on time during the {@code nanos} that just ended. */
    void starved(long nanos);

    /** The sandbox itself failed, and every later call will throw. */
    void failed(SandboxException cause);
}
