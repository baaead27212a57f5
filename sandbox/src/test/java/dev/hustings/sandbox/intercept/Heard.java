package dev.hustings.sandbox.intercept;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.SandboxListener;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps what a sandbox's nodes print, and whatever went wrong. */
final class Heard implements SandboxListener {
    final Queue<String> lines = new ConcurrentLinkedQueue<>();
    final Queue<String> troubles = new ConcurrentLinkedQueue<>();

    @Override
    public void line(long time, String node, int incarnation, byte[] line) {
        lines.add(node + " " + new String(line, UTF_8));
    }

    @Override
    public void ports(String node, int incarnation, Set<Integer> ports) {}

    @Override
    public void exited(String node, int incarnation, int exitCode) {
        troubles.add(node + " exited with " + exitCode);
    }

    @Override
    public void starved(long nanos) {}

    @Override
    public void failed(SandboxException cause) {
        troubles.add(cause.toString());
    }
}
