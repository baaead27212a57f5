package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.net.Entrance;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Watches which ports one incarnation of a node has open to others, and has the relay serve the TCP ones. */
final class PortWatch {
    private static final long STARTING_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long SETTLED_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long FIRST_PORT_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long NEXT_PORT_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Node.Identity node;
    private final List<SocketTable> tcp;
    private final List<SocketTable> udp;
    private final Entrance entrance;
    private final Consumer<Set<Integer>> onChange;
    private final Map<Integer, Runnable> served = new HashMap<>();
    private Set<Integer> ports = Set.of();
    private final long startedAt = System.nanoTime();
    private volatile long startingUntil = startedAt + FIRST_PORT_NANOS;
    private volatile boolean closed;

    /** Watches the network namespace of process {@code pid}. */
    PortWatch(Node.Identity node, int pid, Entrance entrance, Consumer<Set<Integer>> onChange) {
        this.node = node;
        this.entrance = entrance;
        this.onChange = onChange;
        tcp = List.of(new SocketTable(pid, "tcp", node.address()), new SocketTable(pid, "tcp6", node.address()));
        udp = List.of(new SocketTable(pid, "udp", node.address()), new SocketTable(pid, "udp6", node.address()));
    }

    void start() {
        new Thread(
                        () -> {
                            while (!closed) {
                                LockSupport.parkNanos(pollNanos());
                                look();
                            }
                        },
                        "ports")
                .start();
    }

    /** Call before passing on a node's output, so that a port is served by the time that the node says it is open. */
    void beforeOutput() {
        if (starting()) {
            look();
        }
    }

    // A node that is slow to start is in no hurry: it waits at most a hundredth longer for its port.
    private long pollNanos() {
        long nanos = Math.max(STARTING_POLL_NANOS, (System.nanoTime() - startedAt) / 100);
        return starting() ? Math.min(nanos, SETTLED_POLL_NANOS) : SETTLED_POLL_NANOS;
    }

    private boolean starting() {
        return System.nanoTime() - startingUntil < 0;
    }

    private synchronized void look() {
        if (closed) {
            return;
        }
        Set<Integer> open = portsIn(tcp);
        serve(open);
        open.addAll(portsIn(udp));
        if (!open.equals(ports)) {
            ports = open;
            startingUntil = System.nanoTime() + NEXT_PORT_NANOS;
            onChange.accept(open);
        }
    }

    private static Set<Integer> portsIn(List<SocketTable> tables) {
        Set<Integer> ports = new TreeSet<>();
        for (SocketTable table : tables) {
            ports.addAll(table.ports());
        }
        return ports;
    }

    private void serve(Set<Integer> listening) {
        for (Map.Entry<Integer, Runnable> port : served.entrySet()) {
            if (!listening.contains(port.getKey())) {
                port.getValue().run();
            }
        }
        served.keySet().retainAll(listening);
        for (int port : listening) {
            if (!served.containsKey(port)) {
                served.put(port, entrance.serve(node.name(), new InetSocketAddress(node.address(), port)));
            }
        }
    }

    /** Stops serving. Nothing is reported afterwards. */
    synchronized void close() {
        closed = true;
        serve(Set.of());
    }
}
