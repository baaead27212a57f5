package dev.hustings.harness.cluster;

import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.SandboxListener;
import java.util.Optional;
import java.util.Set;

/** Stands in for a listener until it exists. No node runs before then, and a failed sandbox fails its next call too. */
final class LateListener implements SandboxListener {
    private volatile Optional<SandboxListener> target = Optional.empty();

    void connect(SandboxListener listener) {
        target = Optional.of(listener);
    }

    @Override
    public void line(long time, String node, int incarnation, byte[] line) {
        target.ifPresent(listener -> listener.line(time, node, incarnation, line));
    }

    @Override
    public void ports(String node, int incarnation, Set<Integer> ports) {
        target.ifPresent(listener -> listener.ports(node, incarnation, ports));
    }

    @Override
    public void exited(String node, int incarnation, int exitCode) {
        target.ifPresent(listener -> listener.exited(node, incarnation, exitCode));
    }

    @Override
    public void starved(long nanos) {
        target.ifPresent(listener -> listener.starved(nanos));
    }

    @Override
    public void failed(SandboxException cause) {
        target.ifPresent(listener -> listener.failed(cause));
    }
}
