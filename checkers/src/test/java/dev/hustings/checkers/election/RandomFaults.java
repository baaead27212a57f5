package dev.hustings.checkers.election;

import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.History;
import dev.hustings.node.sim.Link;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A seeded schedule of overlapping faults of every kind, held for an instant, until judged, or past the deadline. */
final class RandomFaults {
    private static final int STEPS = 25;

    private final SimulatedRun run;
    private final Random random;

    private RandomFaults(SimulatedRun run) {
        this.run = run;
        this.random = run.random;
    }

    static History run(long seed, SimulatedRun.Setup setup) {
        SimulatedRun run = new SimulatedRun(seed, setup);
        RandomFaults faults = new RandomFaults(run);
        run.holdWhilePending();
        for (int step = 0; step < STEPS; step++) {
            faults.inject();
            faults.hold();
        }
        return run.finish();
    }

    private void inject() {
        switch (random.nextInt(15)) {
            case 0, 1 -> run.heal();
            case 2 -> {
                String node = target();
                run.connect((from, to) -> !from.equals(node) && !to.equals(node));
            }
            case 3 -> {
                List<String> side =
                        run.nodes.stream().filter(node -> random.nextBoolean()).toList();
                run.connect((from, to) -> side.contains(from) == side.contains(to));
            }
            case 4, 5 -> cutAtRandom(random.nextBoolean());
            case 6 -> run.apply(target(), random.nextBoolean() ? Change.KILLED : Change.POWERED_OFF);
            case 7 -> run.apply(target(), Change.PAUSED);
            case 8 ->
                run.nodes.forEach(node -> {
                    run.apply(node, Change.RESUMED);
                    run.start(node);
                });
            case 9 -> {
                double rate = List.of(1.0, 1.0, 0.05, 0.5, 2.0, 20.0).get(random.nextInt(6));
                run.clock(target(), Duration.ofSeconds(random.nextInt(-3600, 3600)), rate);
            }
            case 10 -> shape(target());
            case 11 -> {
                String node = target();
                run.nodes.stream().filter(peer -> !peer.equals(node)).forEach(peer -> run.hold(peer, node));
            }
            case 12 -> run.nodes.forEach(node -> run.clock(node, Duration.ofSeconds(random.nextInt(-3600, 600)), 1));
            default -> {
                String leader = target();
                run.apply(leader, Change.KILLED);
                String voter = run.awaitNext(Kind.VOTE);
                run.apply(voter, Change.POWERED_OFF);
                run.start(voter);
                run.start(leader);
            }
        }
    }

    private void cutAtRandom(boolean bothWays) {
        double share = random.nextDouble(0.5);
        Set<String> cuts = new HashSet<>();
        for (String from : run.nodes) {
            for (String to : run.nodes) {
                if (random.nextDouble() < share) {
                    cuts.add(from + to);
                }
            }
        }
        run.connect((from, to) -> !cuts.contains(from + to) && !(bothWays && cuts.contains(to + from)));
    }

    /** Includes the longest delay that is still calm. */
    private void shape(String node) {
        Duration delay = Duration.ofMillis(List.of(0, 14, 14, 100, 280, 900).get(random.nextInt(6)));
        Link link = new Link(delay, Duration.ofMillis(1), random.nextBoolean() ? 0 : random.nextDouble(), 0.1);
        boolean everywhere = random.nextInt(3) == 0;
        for (String from : run.nodes) {
            for (String to : run.nodes) {
                if (!from.equals(to) && (everywhere || from.equals(node) || to.equals(node))) {
                    run.shape(from, to, link);
                }
            }
        }
    }

    private String target() {
        String any = run.nodes.get(random.nextInt(run.nodes.size()));
        return switch (random.nextInt(5)) {
            case 0, 1 -> run.monitor.state().leader().orElse(any);
            case 2 -> run.awaitNext(Kind.CANDIDATE);
            default -> any;
        };
    }

    private void hold() {
        switch (random.nextInt(20)) {
            case 0 -> run.sleep(run.monitor.deadline().toMillis() + 1000);
            case 1, 2, 3, 4, 5 -> run.sleep(random.nextInt(300));
            case 6, 7, 8, 9 -> run.sleep(random.nextInt(2000));
            default -> run.holdWhilePending();
        }
    }
}
