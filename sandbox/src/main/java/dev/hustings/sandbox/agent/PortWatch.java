package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.Proc;
import dev.hustings.sandbox.net.Relay;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Watches which ports one incarnation of a node has open to others, and has the relay serve the TCP ones. */
final class PortWatch {
    private static final long STARTING_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long SETTLED_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long FULL_SCAN_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long FIRST_PORT_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long NEXT_PORT_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final String TCP_LISTENING = "0A";
    private static final String UDP_UNCONNECTED = "07";

    private final Node.Identity node;
    private final String tables;
    private final Relay relay;
    private final Consumer<Set<Integer>> onChange;
    private final Set<String> reachable;
    private final Map<Integer, Closeable> served = new HashMap<>();
    private Set<Integer> ports = Set.of();
    private String socketCounts = "";
    private long scannedAt = System.nanoTime();
    private volatile long startingUntil = System.nanoTime() + FIRST_PORT_NANOS;
    private volatile boolean closed;

    /** Watches the network namespace of process {@code pid}. */
    PortWatch(Node.Identity node, int pid, Relay relay, Consumer<Set<Integer>> onChange) {
        this.node = node;
        this.tables = pid + "/net/";
        this.relay = relay;
        this.onChange = onChange;
        String own = "";
        for (String part : node.address().split("\\.", -1)) {
            own = Integer.toHexString(0x100 + Integer.parseInt(part)).substring(1) + own;
        }
        own = own.toUpperCase(Locale.ROOT);
        // As the kernel prints them: any address, and the node's own, each in IPv4, IPv6 and IPv4-in-IPv6.
        String mapped = "0".repeat(16) + "FFFF0000";
        reachable = Set.of("0".repeat(8), "0".repeat(32), mapped + "0".repeat(8), own, mapped + own);
    }

    void start() {
        new Thread(
                        () -> {
                            while (!closed) {
                                LockSupport.parkNanos(starting() ? STARTING_POLL_NANOS : SETTLED_POLL_NANOS);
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

    private boolean starting() {
        return System.nanoTime() - startingUntil < 0;
    }

    private synchronized void look() {
        if (closed) {
            return;
        }
        // Counting sockets costs far less than listing them.
        String counts = socketCounts();
        long now = System.nanoTime();
        if (counts.equals(socketCounts) && now - scannedAt < FULL_SCAN_NANOS) {
            return;
        }
        socketCounts = counts;
        scannedAt = now;
        Set<Integer> open = scan("tcp", TCP_LISTENING);
        serve(open);
        open.addAll(scan("udp", UDP_UNCONNECTED));
        if (!open.equals(ports)) {
            ports = open;
            startingUntil = now + NEXT_PORT_NANOS;
            onChange.accept(open);
        }
    }

    private String socketCounts() {
        StringBuilder counts = new StringBuilder();
        StringTokenizer words = new StringTokenizer(Proc.read(tables + "sockstat") + Proc.read(tables + "sockstat6"));
        while (words.hasMoreTokens()) {
            if (words.nextToken().equals("inuse")) {
                counts.append(words.nextToken()).append(' ');
            }
        }
        return counts.toString();
    }

    private Set<Integer> scan(String protocol, String state) {
        Set<Integer> found = new TreeSet<>();
        for (String row : (Proc.read(tables + protocol) + Proc.read(tables + protocol + "6")).split("\n", -1)) {
            StringTokenizer columns = new StringTokenizer(row, " :");
            if (row.contains(" " + state + " ") && columns.countTokens() > 5) {
                columns.nextToken();
                String address = columns.nextToken();
                int port = Integer.parseInt(columns.nextToken(), 16);
                columns.nextToken();
                columns.nextToken();
                if (columns.nextToken().equals(state) && reachable.contains(address)) {
                    found.add(port);
                }
            }
        }
        return found;
    }

    private void serve(Set<Integer> listening) {
        for (int port : List.copyOf(served.keySet())) {
            if (!listening.contains(port)) {
                try {
                    served.remove(port).close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        for (int port : listening) {
            try {
                if (!served.containsKey(port)) {
                    served.put(port, relay.serve(new InetSocketAddress(node.address(), port)));
                }
            } catch (IOException e) {
                throw cannotServe(port, e);
            }
        }
    }

    // Carrying on would have clients refused, or answered by the machine's own server, and the node blamed for it.
    private SandboxException cannotServe(int port, IOException cause) {
        String remedy = String.valueOf(cause.getMessage()).contains("Permission denied")
                ? "This machine keeps low ports for root, which the sandbox is not. Give the node a port from 1024 up."
                : "If a program on this machine listens on that port on every address, clients would reach it instead"
                        + " of the node. Stop it (`ss -ltnp` names it), or give the node another port.";
        return new SandboxException(
                "Node " + node.name() + " listens on port " + port + ", but the relay cannot: " + cause.getMessage()
                        + ". " + remedy,
                cause);
    }

    /** Stops serving. Nothing is reported afterwards. */
    synchronized void close() {
        closed = true;
        serve(Set.of());
    }
}
