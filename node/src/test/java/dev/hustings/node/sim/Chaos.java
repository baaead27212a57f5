package dev.hustings.node.sim;

import dev.hustings.node.raft.Reply;
import dev.hustings.node.raft.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random clients, and random faults of every kind, both soon after each other and far apart. */
final class Chaos {
    private static final int KEYS = 8;

    private final Trial trial;
    private final Random random;
    private final Map<String, String> lastRead = new HashMap<>();
    private boolean over;

    private Chaos(Trial trial, long seed) {
        this.trial = trial;
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** Ends with every fault healed, and every key read. */
    static void run(Trial trial, long seed, int faults) {
        Chaos chaos = new Chaos(trial, seed);
        chaos.keepRequesting(1 + chaos.random.nextInt(30));
        for (int i = 0; i < faults; i++) {
            chaos.waitForMoment();
            chaos.strike();
        }
        chaos.heal();
        trial.run(2000);
        chaos.over = true;
        SimulatedNode leader = trial.settledLeader();
        for (int key = 0; key < KEYS; key++) {
            trial.get(leader, "k" + key);
        }
    }

    private void waitForMoment() {
        if (random.nextInt(3) == 0) {
            int terms = trial.termsWithLeader();
            trial.simulation.runUntil(() -> trial.termsWithLeader() > terms, Duration.ofMillis(500));
        }
        trial.simulation.runFor(Duration.ofNanos(random.nextLong(random.nextBoolean() ? 2_000_000 : 600_000_000)));
    }

    private void keepRequesting(int meanGapMillis) {
        if (over) {
            return;
        }
        String key = "k" + random.nextInt(KEYS);
        Request request =
                switch (random.nextInt(4)) {
                    case 0 -> new Request.Put(key, trial.uniqueValue());
                    case 1 -> new Request.CompareAndSet(key, lastRead.getOrDefault(key, "0"), trial.uniqueValue());
                    default -> new Request.Get(key);
                };
        trial.submit(target(), request, reply -> {
            if (reply instanceof Reply.Value found) {
                lastRead.put(key, found.value());
            }
        });
        Duration gap = Duration.ofNanos(random.nextLong(meanGapMillis * 2_000_000L));
        trial.simulation.after(gap, () -> keepRequesting(meanGapMillis));
    }

    /** The leader half of the time. */
    private SimulatedNode target() {
        SimulatedNode any = trial.nodes().get(random.nextInt(trial.nodes().size()));
        return random.nextBoolean() ? trial.simulation.leader().orElse(any) : any;
    }

    private void strike() {
        SimulatedNode node = target();
        switch (random.nextInt(16)) {
            case 0 -> node.kill();
            case 1 -> node.powerOff();
            case 2 -> {
                node.powerOff();
                node.start();
            }
            case 3 -> node.pause();
            case 4 -> trial.isolate(node);
            case 5 -> trial.network.partition(List.of(node.id(), target().id()));
            case 6 -> trial.network.connect((from, to) -> random.nextInt(3) > 0);
            case 7 -> trial.others(node).forEach(other -> trial.network.hold(other.id(), node.id()));
            case 8 ->
                trial.network.shapeAll(new Link(
                        Duration.ofMillis(random.nextInt(30)),
                        Duration.ofMillis(random.nextInt(random.nextBoolean() ? 10 : 400)),
                        random.nextDouble(0.3),
                        random.nextDouble(0.5)));
            case 9 -> node.jumpClock(Duration.ofSeconds(random.nextInt(-600, 600)));
            case 10 -> node.setClockRate(random.nextDouble(0.1, 5));
            case 11 -> trial.nodes().forEach(SimulatedNode::start);
            case 12 -> trial.network.release();
            default -> heal();
        }
    }

    private void heal() {
        trial.network.heal();
        trial.network.shapeAll(Link.LAN);
        trial.network.release();
        for (SimulatedNode node : trial.nodes()) {
            node.start();
            node.resume();
            node.setClockRate(1);
        }
    }
}
