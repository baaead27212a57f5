package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Event.Probe.Outcome;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.SystemInfo;
import dev.hustings.history.SystemInfo.Feature;
import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Reply;
import dev.hustings.node.raft.Request;
import dev.hustings.node.raft.Role;
import dev.hustings.node.sim.Link;
import dev.hustings.node.sim.Listener;
import dev.hustings.node.sim.SimulatedNode;
import dev.hustings.node.sim.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Plays the harness to the bundled node's simulation: applies faults, probes, and records the history. */
final class SimulatedRun implements Listener {
    private static final Duration POLL = Duration.ofMillis(10);
    private static final Duration PROBE_TIMEOUT = Duration.ofMillis(500);

    /** The nodes' real options and bug, and what the checks are told of them. */
    record Setup(
            int size, Options options, Bug bug, Set<Feature> features, boolean client, Map<String, Boolean> switches) {
        static Setup of(int size, boolean preVote, boolean checkQuorum) {
            Set<Feature> features = EnumSet.of(Feature.VOTE_LOGGED_AFTER_SYNC);
            if (preVote) {
                features.add(Feature.PRE_VOTE);
            }
            if (checkQuorum) {
                features.add(Feature.CHECK_QUORUM);
            }
            Options options = Options.DEFAULT.withPreVote(preVote).withCheckQuorum(checkQuorum);
            return new Setup(size, options, null, features, true, Map.of());
        }

        Setup with(Bug planted) {
            return new Setup(size, options, planted, features, client, switches);
        }

        Setup withClient(boolean on) {
            return new Setup(size, options, bug, features, on, switches);
        }

        Setup claimingEveryFeature() {
            return new Setup(size, options, bug, EnumSet.allOf(Feature.class), client, switches);
        }

        Setup forcing(String check) {
            return new Setup(size, options, bug, features, client, Map.of(check, true));
        }
    }

    final List<String> nodes;
    final Monitor monitor;
    final Random random;

    private final Simulation simulation;
    private final Header header;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, Integer> incarnations = new HashMap<>();
    private final Map<String, Long> readAt = new HashMap<>();
    private final Map<List<String>, Event.Link> links = new LinkedHashMap<>();
    private final Set<String> probing = new HashSet<>();
    private boolean healed;
    private int turn;

    SimulatedRun(long seed, Setup setup) {
        random = new Random(new SplittableRandom(seed).nextLong());
        simulation = new Simulation(seed, setup.size(), setup.options(), setup.bug());
        nodes = simulation.nodes().stream().map(SimulatedNode::id).toList();
        SystemInfo system = new SystemInfo(
                "raft",
                nodes,
                setup.options().maxElectionTimeout(),
                Duration.ZERO,
                setup.features(),
                EnumSet.allOf(Kind.class),
                true,
                setup.client(),
                false);
        CheckSettings settings = new CheckSettings(null, null, null, setup.switches());
        // The simulated network sends datagrams, so nothing backs off.
        header = new Header(
                "simulated",
                seed,
                Instant.EPOCH,
                List.of(system),
                null,
                false,
                false,
                Set.of(),
                Duration.ZERO,
                settings);
        monitor = new Monitor(header);
        simulation.listen(this);
        nodes.forEach(this::started);
        record(new Event.Mark(now(), Turn.BEGAN, ""));
        if (setup.client()) {
            probe();
        }
    }

    long now() {
        return simulation.nowNanos();
    }

    private void record(Event event) {
        events.add(event);
        monitor.accept(event);
    }

    private void record(String node, Change change) {
        record(new Event.Lifecycle(now(), node, incarnations.get(node), change, null, null));
    }

    @Override
    public void became(String node, Role role, long term) {
        observe(node, Kind.valueOf(role.name()), term, null);
    }

    @Override
    public void voted(String node, String candidate, long term) {
        observe(node, Kind.VOTE, term, candidate);
    }

    /** Lines are read in each node's order, but a little late, as real ones are. */
    private void observe(String node, Kind kind, long term, String candidate) {
        int incarnation = incarnations.get(node);
        long at = readAt.merge(node, now() + random.nextLong(3_000_000), Math::max);
        simulation.after(
                Duration.ofNanos(at - now()),
                () -> record(new Event.Observation(
                        now(), node, incarnation, kind, term, null, candidate, kind + " " + term)));
    }

    private void probe() {
        String next = nodes.get(turn++ % nodes.size());
        (healed ? nodes : List.of(monitor.state().leader().orElse(next))).forEach(this::write);
        simulation.after(Duration.ofMillis(20 + random.nextInt(30)), this::probe);
    }

    private void write(String node) {
        if (!probing.add(node)) {
            return;
        }
        long invokedAt = now();
        boolean[] done = {false};
        Consumer<Outcome> end = outcome -> {
            if (!done[0]) {
                done[0] = true;
                probing.remove(node);
                record(new Event.Probe(now(), invokedAt, node, outcome, null));
            }
        };
        simulation.node(node).submit(new Request.Put("probe", "x"), reply -> end.accept(outcome(reply)));
        simulation.after(PROBE_TIMEOUT, () -> end.accept(Outcome.FAILED));
    }

    private static Outcome outcome(Reply reply) {
        return reply instanceof Reply.Written
                ? Outcome.OK
                : reply instanceof Reply.Redirect ? Outcome.REDIRECTED : Outcome.FAILED;
    }

    void start(String node) {
        if (!simulation.node(node).isRunning()) {
            simulation.node(node).start();
            started(node);
        }
    }

    private void started(String node) {
        incarnations.merge(node, 1, Integer::sum);
        record(node, Change.STARTED);
        record(node, Change.READY);
    }

    void apply(String node, Change change) {
        SimulatedNode target = simulation.node(node);
        if (target.isRunning() && (change != Change.RESUMED || target.isPaused())) {
            record(node, change);
            switch (change) {
                case KILLED -> target.kill();
                case POWERED_OFF -> target.powerOff();
                case PAUSED -> target.pause();
                case RESUMED -> target.resume();
                default -> throw new IllegalArgumentException(change.name());
            }
        }
    }

    void clock(String node, Duration jump, double rate) {
        record(new Event.Clock(now(), node, jump.toNanos(), rate));
        simulation.node(node).jumpClock(jump);
        simulation.node(node).setClockRate(rate);
    }

    /** Replaces every fault of the network by these cuts. */
    void connect(BiPredicate<String, String> up) {
        links.clear();
        simulation.network().shapeAll(Link.LAN);
        simulation.network().connect(up);
        simulation.network().release();
        for (String from : nodes) {
            for (String to : nodes) {
                if (!from.equals(to) && !up.test(from, to)) {
                    links.put(List.of(from, to), new Event.Link(from, to, true, 0, 0, false));
                }
            }
        }
        recordLinks();
    }

    void shape(String from, String to, Link link) {
        simulation.network().shape(from, to, link);
        long delay = link.latency().plus(link.jitter()).toNanos();
        links.merge(
                List.of(from, to),
                new Event.Link(from, to, false, link.loss(), delay, false),
                (old, shaped) -> old.cut() ? old : shaped);
        recordLinks();
    }

    /** Cuts a link as a cut of a TCP stream does: what was sent arrives after the heal. */
    void hold(String from, String to) {
        simulation.network().hold(from, to);
        links.put(List.of(from, to), new Event.Link(from, to, true, 0, 0, false));
        recordLinks();
    }

    private void recordLinks() {
        record(new Event.Network(now(), List.copyOf(links.values())));
    }

    void heal() {
        connect((from, to) -> true);
        for (String node : nodes) {
            clock(node, Duration.ZERO, 1);
            apply(node, Change.RESUMED);
            start(node);
        }
    }

    void sleep(long millis) {
        simulation.runFor(Duration.ofMillis(millis));
    }

    /** Runs until a line of this kind is read, if one is within a second, and gives its node. */
    String awaitNext(Kind kind) {
        int from = events.size();
        BooleanSupplier seen = () -> events.size() > from
                && events.get(events.size() - 1) instanceof Event.Observation last
                && last.kind() == kind;
        return simulation.runUntil(seen, Duration.ofSeconds(1))
                ? ((Event.Observation) events.get(events.size() - 1)).node()
                : nodes.get(0);
    }

    /** Holds the faults in force as the nemesis does. */
    Outlook holdWhilePending() {
        await(() -> monitor.outlook(now()) != Outlook.PENDING);
        return monitor.outlook(now());
    }

    private void await(BooleanSupplier condition) {
        long limit = now() + monitor.deadline().multipliedBy(20).toNanos();
        while (!condition.getAsBoolean()) {
            if (now() > limit) {
                throw new AssertionError("The monitor never let the run go on");
            }
            simulation.runFor(POLL);
        }
    }

    History finish() {
        heal();
        healed = true;
        record(new Event.Mark(now(), Turn.HEALED, ""));
        await(() -> monitor.recovered(now()));
        record(new Event.Mark(now(), Turn.ENDED, ""));
        return new History(header, events);
    }

    /** Ends the run, and names the checks that are invalid. */
    List<String> violations() {
        return violations(finish());
    }

    static List<String> violations(History history) {
        return Checks.all(history).stream()
                .filter(result -> result.verdict() == Verdict.INVALID)
                .map(CheckResult::name)
                .toList();
    }
}
