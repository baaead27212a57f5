import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.harness.Run;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.Store;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A cluster of five that serves one trial after another. Two nodes' logs are kept short by dropping their answers to
 * whoever leads: they get its heartbeats, but it never learns what they lack. The other three send without delay
 * between trials, since with timeouts as short as the broadcast time a new leader rarely lasts.
 */
final class Trials implements AutoCloseable {
    private static final List<String> NODES = List.of("n1", "n2", "n3", "n4", "n5");
    private static final List<String> SHORT = List.of("n4", "n5");
    private static final Route FROM_LONG = new Route(List.of("n1", "n2", "n3"), NODES, false, 0, 0);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    /** Starvation is recorded at most this long after it happened. */
    private static final long STARVATION_LAG = Duration.ofMillis(250).toNanos();

    /** A trial that waits for news of starvation. Its events begin at the index {@code from}. */
    private record Outage(int from, long term, long crashed, long over) {}

    private final Series series;
    private final Random random;
    private final Run run;
    private final Recorder recorder;
    private final Queue<Outage> outages = new ArrayDeque<>();
    private Optional<String> deafLeader = Optional.empty();
    /** The value of the last write, which only the three long logs may hold. */
    private String lastEntry = "none yet";

    Trials(Series series, Path store) {
        long seed = Store.randomSeed();
        this.series = series;
        random = new Random(seed);
        run = Run.open(
                Scenario.parse(series.scenario()), new RunOptions(seed, Store.next(store, series.name()), ""), true);
        recorder = run.cluster().recorder();
        run.start();
        run.perform(new Step.Writes(false));
    }

    Trial next() throws IOException {
        while (outages.isEmpty() || recorder.now() < outages.element().over() + STARVATION_LAG) {
            run.perform(new Step.HealRoute(FROM_LONG));
            awaitAgreement();
            int from = recorder.locked(() -> recorder.events().size());
            long term = recorder.state(ClusterState::latestTerm);
            if (!logsAreUneven()) {
                writePastTheShortLogs();
            } else if (lastsUnderFullDelay(term) && logsAreUneven()) {
                crash(deafLeader.orElseThrow(), term, from);
            }
        }
        return judge(outages.remove());
    }

    /**
     * Delays the long logs' nodes too, in steps that are too small to look like a missed heartbeat. Then it waits for
     * a heartbeat to bring the followers' timers into step, and for a random part of the next interval.
     */
    private boolean lastsUnderFullDelay(long term) {
        Predicate<ClusterState> unseated = state -> state.latestTerm() > term || !isAgreed(state);
        int steps = 1 + 2 * series.broadcast() / series.min();
        for (int i = 0; i < steps; i++) {
            delay(FROM_LONG, series.oneWay().dividedBy(steps));
            if (watch(series.oneWay().plusMillis(series.heartbeat()), unseated)) {
                return false;
            }
        }
        return !watch(Duration.ofNanos(random.nextLong(series.heartbeat() * 1_000_000L)), unseated);
    }

    private void delay(Route route, Duration by) {
        run.perform(new Step.Impair(route, new Impairment.Delay(by, Duration.ZERO)));
    }

    private void crash(String leader, long term, int from) {
        int leaders = recorder.state(ClusterState::leadersElected);
        run.perform(new Step.Control(series.frozen() ? Step.Action.PAUSE : Step.Action.KILL, List.of(leader)));
        recorder.awaitTrue(
                Duration.ofMillis(Trial.LIMIT_MILLIS), () -> recorder.state(ClusterState::leadersElected) > leaders);
        long over = recorder.now();
        rewire(recorder.state(ClusterState::leader).filter(next -> !next.equals(leader)));
        run.cluster().processes().resume(leader);
        run.cluster().processes().start(leader);
        long crashed = since(from, Event.Lifecycle.class).findFirst().orElseThrow().time();
        // An election that had begun by itself is no trial.
        if (since(from, Observation.class).noneMatch(seen -> seen.time() < crashed && seen.term() > term)) {
            outages.add(new Outage(from, term, crashed, over));
        }
    }

    private Trial judge(Outage outage) {
        boolean starved = since(outage.from(), Event.Starved.class)
                .anyMatch(spell -> spell.time() > outage.crashed()
                        && spell.time() - Math.max(spell.duration(), STARVATION_LAG) < outage.over());
        List<Observation> seen = since(outage.from(), Observation.class)
                .filter(each -> each.time() <= outage.over())
                .toList();
        return seen.stream()
                .filter(each -> each.kind() == Observation.Kind.LEADER)
                .findFirst()
                .map(won -> new Trial((won.time() - outage.crashed()) / 1e6, won.term() - outage.term(), starved))
                .orElseGet(() ->
                        new Trial(Double.POSITIVE_INFINITY, seen.get(seen.size() - 1).term() - outage.term(), starved));
    }

    private <E> Stream<E> since(int from, Class<E> type) {
        List<Event> events = recorder.events();
        return recorder.locked(() -> List.copyOf(events.subList(from, events.size()))).stream()
                .filter(type::isInstance)
                .map(type::cast);
    }

    private void awaitAgreement() {
        if (!watch(PATIENCE, Trials::isAgreed)) {
            throw new IllegalStateException("the nodes agree on no leader: see " + run.folder().dir());
        }
    }

    private static boolean isAgreed(ClusterState state) {
        return state.leader()
                .filter(leader -> NODES.stream()
                        .allMatch(node -> state.isLive(node) && state.term(node).equals(state.term(leader))))
                .isPresent();
    }

    /** Reads the logs themselves, so no trial rests on a cut having come in time. */
    private boolean logsAreUneven() throws IOException {
        for (String node : NODES) {
            String log = Files.readString(run.folder().data(node).resolve("entries.wal"), ISO_8859_1);
            if (log.contains(lastEntry) == SHORT.contains(node)) {
                return false;
            }
        }
        return true;
    }

    private void writePastTheShortLogs() {
        String leader = deafLeader.orElseThrow();
        if (SHORT.contains(leader)) {
            // Its log is as long as any, so another must lead.
            run.perform(new Step.Isolate(List.of(leader)));
            watch(PATIENCE, state -> !state.leader().equals(Optional.of(leader)));
            return;
        }
        var route = new Route(List.of(leader), SHORT, false, 0, 0);
        lastEntry = "entry at " + recorder.now() + ".";
        run.perform(new Step.Impair(route, new Impairment.Cut()));
        run.perform(new Step.Call("write", leader, "x", lastEntry, null, false, null, null));
        run.perform(new Step.HealRoute(route));
    }

    /** Waits for a condition, and meanwhile keeps whoever leads from hearing the short logs' nodes. */
    private boolean watch(Duration limit, Predicate<ClusterState> done) {
        long end = recorder.now() + limit.toNanos();
        while (true) {
            boolean met = recorder.state(done::test);
            Optional<String> leader = recorder.state(ClusterState::leader);
            if (!leader.equals(deafLeader)) {
                rewire(leader);
            } else if (met || recorder.now() >= end) {
                return met;
            } else {
                recorder.awaitTrue(
                        Duration.ofNanos(end - recorder.now()),
                        () -> recorder.state(
                                state -> done.test(state) || !state.leader().equals(leader)));
            }
        }
    }

    /** The delay on the short logs' answers leaves time to cut them off from the next leader. */
    private void rewire(Optional<String> leader) {
        deafLeader = leader;
        run.perform(new Step.Heal(Step.Scope.NETWORK));
        delay(new Route(SHORT, NODES, false, 0, 0), series.oneWay());
        leader.ifPresent(node ->
                run.perform(new Step.Impair(new Route(SHORT, List.of(node), false, 0, 0), new Impairment.Cut())));
    }

    @Override
    public void close() {
        run.close();
    }
}
