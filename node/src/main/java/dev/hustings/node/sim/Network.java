package dev.hustings.node.sim;

import dev.hustings.node.raft.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;

/** The directed links between simulated nodes. A cut also drops what arrives during it. */
public final class Network {
    private static final class Wire {
        final List<Message> held = new ArrayList<>();
        Link link = Link.LAN;
        boolean up = true;
        boolean holding;
    }

    private record Ends(String from, String to) {}

    private final Simulation simulation;
    private final Random random;
    private final Map<Ends, Wire> wires = new LinkedHashMap<>();

    Network(Simulation simulation, List<String> ids, Random random) {
        this.simulation = simulation;
        this.random = random;
        for (String from : ids) {
            for (String to : ids) {
                wires.put(new Ends(from, to), new Wire());
            }
        }
    }

    /** Leaves up exactly the links for which {@code (from, to)} holds. */
    public void connect(BiPredicate<String, String> up) {
        wires.forEach((ends, wire) -> wire.up = up.test(ends.from(), ends.to()));
    }

    /** Splits the cluster in two: these nodes, and the rest. */
    public void partition(Collection<String> side) {
        connect((from, to) -> side.contains(from) == side.contains(to));
    }

    /** Cuts one direction. */
    public void cut(String from, String to) {
        wire(from, to).up = false;
    }

    /** Ends every cut. Latency, loss and holds stay as they are. */
    public void heal() {
        connect((from, to) -> true);
    }

    public void shape(String from, String to, Link link) {
        wire(from, to).link = link;
    }

    public void shapeAll(Link link) {
        wires.values().forEach(wire -> wire.link = link);
    }

    /** Keeps back what is sent in one direction, until {@link #release}. */
    public void hold(String from, String to) {
        wire(from, to).holding = true;
    }

    /** Ends every hold, and sends on what was kept back. */
    public void release() {
        wires.forEach((ends, wire) -> {
            wire.holding = false;
            wire.held.forEach(message -> send(ends.from(), ends.to(), message));
            wire.held.clear();
        });
    }

    void send(String from, String to, Message message) {
        Wire wire = wire(from, to);
        Link link = wire.link;
        if (!wire.up) {
            return;
        }
        if (wire.holding) {
            wire.held.add(message);
        } else if (random.nextDouble() >= link.loss()) {
            for (int copies = random.nextDouble() < link.duplication() ? 2 : 1; copies > 0; copies--) {
                long delay =
                        link.latency().toNanos() + random.nextLong(link.jitter().toNanos() + 1);
                simulation.schedule(delay, () -> {
                    if (wire.up) {
                        simulation.node(to).receive(from, message);
                    }
                });
            }
        }
    }

    private Wire wire(String from, String to) {
        return Objects.requireNonNull(wires.get(new Ends(from, to)), "no such link");
    }
}
