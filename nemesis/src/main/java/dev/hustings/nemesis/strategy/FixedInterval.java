package dev.hustings.nemesis.strategy;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Shape;
import dev.hustings.nemesis.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The baseline, after Jepsen's combined nemesis: each kind of fault starts and stops on a timer of its own, whatever
 * the cluster is doing, and strikes one node, the leader, a minority, a majority or all.
 */
public final class FixedInterval implements Strategy {
    private static final List<Shape> SHAPES = List.of(Shape.values());

    private final Header header;
    private final Duration interval;
    private final Random random;
    private final List<Timer> timers = new ArrayList<>();
    private long now;

    /** Each kind acts after waits that are uniform between zero and twice the interval. */
    public FixedInterval(Header header, Duration interval, Random random) {
        this.header = header;
        this.interval = interval;
        this.random = random;
        header.faults().stream().sorted().forEach(kind -> timers.add(new Timer(kind, stagger())));
    }

    private static final class Timer {
        final FaultKind kind;
        long due;
        List<Step> undo = List.of();

        Timer(FaultKind kind, long due) {
            this.kind = kind;
            this.due = due;
        }
    }

    private long stagger() {
        return random.nextLong(2 * interval.toMillis() + 1);
    }

    @Override
    public List<Step> next(ClusterState state) {
        Timer timer = Collections.min(timers, (a, b) -> Long.compare(a.due, b.due));
        List<Step> steps = new ArrayList<>(List.of(new Step.Sleep(Duration.ofMillis(timer.due - now))));
        now = timer.due;
        timer.due += stagger();
        if (timer.undo.isEmpty()) {
            List<String> nodes = victims(state);
            steps.add(start(timer.kind, nodes));
            timer.undo = List.of(stop(timer.kind, nodes));
        } else {
            steps.addAll(timer.undo);
            timer.undo = List.of();
        }
        return steps;
    }

    private List<String> victims(ClusterState state) {
        List<String> nodes = new ArrayList<>(header.nodes());
        Collections.shuffle(nodes, random);
        int n = nodes.size();
        return switch (random.nextInt(5)) {
            case 0 -> List.of(state.leader().orElse(nodes.get(0)));
            case 1 -> nodes.subList(0, 1);
            case 2 -> nodes.subList(0, Math.max(1, (n - 1) / 2));
            case 3 -> nodes.subList(0, n / 2 + 1);
            default -> nodes;
        };
    }

    private Step start(FaultKind kind, List<String> nodes) {
        return switch (kind) {
            case PARTITION ->
                random.nextInt(5) == 0
                        ? new Step.Isolate(nodes.subList(0, 1))
                        : new Step.Shaped(SHAPES.get(random.nextInt(SHAPES.size())));
            case KILL -> new Step.Control(Step.Action.KILL, nodes);
            case POWER_LOSS -> new Step.Control(Step.Action.POWER_OFF, nodes);
            case PAUSE -> new Step.Control(Step.Action.PAUSE, nodes);
            case PACKET -> new Step.Impair(around(nodes), impairment());
            case CLOCK ->
                random.nextInt(3) == 0
                        ? new Step.Skew(nodes, Duration.ZERO, Math.pow(2, random.nextInt(-3, 3)), null)
                        : new Step.Skew(nodes, jump(), null, random.nextBoolean() ? null : Duration.ofMillis(100));
        };
    }

    private static Step stop(FaultKind kind, List<String> nodes) {
        return switch (kind) {
            case PARTITION, PACKET -> new Step.Heal(Step.Scope.NETWORK);
            case KILL, POWER_LOSS -> new Step.Control(Step.Action.START, nodes);
            case PAUSE -> new Step.Control(Step.Action.RESUME, nodes);
            case CLOCK -> new Step.Heal(Step.Scope.CLOCKS);
        };
    }

    private static Route around(List<String> nodes) {
        return new Route(nodes, List.of(Cast.ALL), true, 0, 0);
    }

    private Duration jump() {
        return Duration.ofMillis((random.nextBoolean() ? 1L : -1L) << random.nextInt(2, 19));
    }

    private Impairment impairment() {
        return switch (random.nextInt(4)) {
            case 0 -> new Impairment.Loss(0.2);
            case 1 -> new Impairment.Duplicate(0.2);
            case 2 -> new Impairment.Reorder(0.2, Duration.ofMillis(50));
            default -> new Impairment.Delay(Duration.ofMillis(50), Duration.ofMillis(10));
        };
    }
}
