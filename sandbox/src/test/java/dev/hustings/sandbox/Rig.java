package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.Sandbox.Command;
import java.io.IOException;
import java.net.Socket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A sandbox of three nodes, with shorthands for running shell scripts and {@link Probe}s on them. */
final class Rig implements AutoCloseable {
    static final List<String> NODES = List.of("n1", "n2", "n3");
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A datagram that a probe received: its place among those sent, and how long it took. */
    record Arrival(int number, long nanos) {}

    final Heard heard;
    final Sandbox sandbox;

    private int incarnations;
    private int tags;

    Rig(Path root) throws IOException {
        this(root, new Heard());
    }

    Rig(Path root, Heard heard) throws IOException {
        List<SandboxSpec.Node> nodes = new ArrayList<>();
        for (String name : NODES) {
            nodes.add(new SandboxSpec.Node(name, Files.createDirectories(root.resolve(name)), null));
        }
        this.heard = heard;
        sandbox = Sandboxes.open(new SandboxSpec(nodes, 1, false, false), heard);
    }

    static Command command(List<String> words) {
        return new Command(words, Map.of("PATH", Diagnosis.toolPath()));
    }

    static Command shell(String script) {
        return command(List.of("sh", "-c", script));
    }

    static Path origin(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<String> probe() {
        return JavaPrograms.command(List.of(origin(Probe.class)), Probe.class.getName(), List.of("warm-up"));
    }

    static PacketRule rule(int id, String from, String to, PacketRule.Action action) {
        return new PacketRule(id, from, to, 0, 0, action);
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .until(condition);
    }

    void start(String node, Command command) {
        heard.forget(node);
        sandbox.start(node, ++incarnations, command);
    }

    Rig startProbes(List<String> nodes) {
        for (String node : nodes) {
            start(node, command(probe()));
        }
        for (String node : nodes) {
            awaitLine(node, "ready");
        }
        return this;
    }

    void awaitLine(String node, String prefix) {
        until(() -> !heard.lines(node, prefix).isEmpty());
    }

    int awaitExit(String node) {
        until(() -> heard.exits.containsKey(node));
        return heard.exits.get(node);
    }

    Socket connect(String node, int port) throws IOException {
        Socket socket = new Socket(sandbox.address(node), port);
        socket.setSoTimeout((int) PATIENCE.toMillis());
        socket.setTcpNoDelay(true);
        return socket;
    }

    /** Returns once the node's probe has carried out the order. */
    void order(String node, String order) throws IOException {
        try (Socket socket = connect(node, Probe.CONTROL)) {
            socket.getOutputStream().write((order + "\n").getBytes(UTF_8));
            socket.getInputStream().readAllBytes();
        }
    }

    /** Has a probe send datagrams, and returns the tag by which to ask for their {@link #arrivals}. */
    int send(String from, String to, int port, int count, int bytes, int gapMicros) throws IOException {
        order(from, "udp " + to + " " + port + " " + ++tags + " " + count + " " + bytes + " " + gapMicros);
        return tags;
    }

    int send(String from, String to, int count) throws IOException {
        return send(from, to, Probe.UDP, count, 16, 0);
    }

    List<Arrival> arrivals(String node, int tag) {
        return heard.lines(node, "got " + tag + " ").stream()
                .map(line -> line.split(" ", -1))
                .map(words -> new Arrival(Integer.parseInt(words[2]), Long.parseLong(words[3])))
                .toList();
    }

    List<Arrival> awaitArrivals(String node, int tag, long count) {
        until(() -> arrivals(node, tag).size() >= count);
        return arrivals(node, tag);
    }

    /** Heals the network and sends a marker, which comes after whatever else the link was going to deliver at once. */
    void healAndFlush(String from, String to) throws IOException {
        sandbox.setNetwork(List.of());
        awaitArrivals(to, send(from, to, 1), 1);
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
