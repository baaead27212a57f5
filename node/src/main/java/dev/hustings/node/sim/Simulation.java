package dev.hustings.node.sim;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Config;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cluster of nodes n1, n2 and so on, all started at time 0. Time passes only in the {@code run} methods. */
public final class Simulation {
    private record Event(long at, long order, Runnable action) {}

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
    private final Map<String, SimulatedNode> nodes = new LinkedHashMap<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final Network network;
    private long now;
    private long scheduled;

    /** Plants the bug, if there is one, in every node. */
    public Simulation(long seed, int size, Options options, @Nullable Bug bug) {
        SplittableRandom seeds = new SplittableRandom(seed);
        List<String> ids = IntStream.rangeClosed(1, size).mapToObj(n -> "n" + n).toList();
        network = new Network(this, ids, new Random(seeds.nextLong()));
        for (String id : ids) {
            nodes.put(id, new SimulatedNode(this, new Config(id, ids, options), bug, new Random(seeds.nextLong())));
        }
        nodes.values().forEach(SimulatedNode::start);
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    public Network network() {
        return network;
    }

    public List<SimulatedNode> nodes() {
        return List.copyOf(nodes.values());
    }

    public SimulatedNode node(String id) {
        return Objects.requireNonNull(nodes.get(id), id);
    }

    /** Of the running, unpaused nodes that believe they lead, the one with the highest term. */
    public Optional<SimulatedNode> leader() {
        return nodes.values().stream()
                .filter(node -> node.role() == Role.LEADER && !node.isPaused())
                .max(Comparator.comparingLong(SimulatedNode::term));
    }

    /** True time since the start. */
    public long nowNanos() {
        return now;
    }

    public void after(Duration delay, Runnable action) {
        schedule(delay.toNanos(), action);
    }

    public void runFor(Duration duration) {
        runUntil(() -> false, duration);
    }

    /** Stops right after the event that makes the condition true, and says whether one did within the limit. */
    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        long end = now + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (events.isEmpty() || events.element().at() > end) {
                now = end;
                return false;
            }
            Event event = events.remove();
            now = event.at();
            event.action().run();
        }
        return true;
    }

    void schedule(long delayNanos, Runnable action) {
        events.add(new Event(now + delayNanos, scheduled++, action));
    }

    void tell(Consumer<Listener> news) {
        listeners.forEach(news);
    }
}
