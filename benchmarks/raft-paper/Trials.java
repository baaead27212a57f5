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
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A cluster of five that serves one trial after another. Two nodes' logs are kept short by dropping their answers to
 * whoever leads: they get its heartbeats, but it never learns what they lack.
 */
final class Trials implements AutoCloseable {
    private static final List<String> NODES = List.of("n1", "n2", "n3", "n4", "n5");
    private static final List<String> SHORT = List.of("n4", "n5");
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    /** Starvation is recorded at most this long after it happened. */
    private static final Duration STARVATION_LAG = Duration.ofMillis(250);

    private final Series series;
    private final Random random;
    private final Run run;
    private final Recorder recorder;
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
        while (true) {
            awaitAgreement();
            int from = recorder.locked(() -> recorder.events().size());
            long term = recorder.state(ClusterState::latestTerm);
            // One heartbeat brings the followers' timers into step, and the kill comes at any point of an interval.
            Duration rest = Duration.ofMillis(series.heartbeat() + series.broadcast())
                    .plusNanos(random.nextLong(series.heartbeat() * 1_000_000L));
            if (watch(rest, state -> state.latestTerm() > term || !isAgreed(state))) {
                continue;
            }
            if (!logsAreUneven()) {
                writePastTheShortLogs();
                continue;
            }
            Optional<Trial> trial = kill(deafLeader.orElseThrow(), term, from);
            if (trial.isPresent()) {
                return trial.get();
            }
        }
    }

    /** Empty if an election had begun by itself before the kill. */
    private Optional<Trial> kill(String leader, long term, int from) {
        run.perform(new Step.Control(Step.Action.KILL, List.of(leader)));
        watch(Duration.ofMillis(Trial.LIMIT_MILLIS), state -> state.leader().isPresent());
        long over = recorder.now();
        long terms = recorder.state(ClusterState::latestTerm) - term;
        run.cluster().processes().start(leader);
        watch(STARVATION_LAG, state -> false);

        List<Event> events = recorder.locked(() ->
                List.copyOf(recorder.events().subList(from, recorder.events().size())));
        long killed = only(Event.Lifecycle.class, events)
                .filter(life -> life.change() == Event.Lifecycle.Change.KILLED)
                .findFirst()
                .orElseThrow()
                .time();
        if (only(Observation.class, events).anyMatch(seen -> seen.time() < killed && seen.term() > term)) {
            return Optional.empty();
        }
        boolean starved = only(Event.Starved.class, events)
                .anyMatch(spell -> spell.time() > killed
                        && spell.time() - Math.max(spell.duration(), STARVATION_LAG.toNanos()) < over);
        return Optional.of(only(Observation.class, events)
                .filter(seen -> seen.time() <= over && seen.kind() == Observation.Kind.LEADER)
                .findFirst()
                .map(won -> new Trial((won.time() - killed) / 1e6, won.term() - term, starved))
                .orElse(new Trial(Double.POSITIVE_INFINITY, terms, starved)));
    }

    private static <E> Stream<E> only(Class<E> type, List<Event> events) {
        return events.stream().filter(type::isInstance).map(type::cast);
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
            run.perform(new Step.Control(Step.Action.RESTART, List.of(leader)));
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
                deafLeader = leader;
                run.perform(new Step.Heal(Step.Scope.NETWORK));
                leader.ifPresent(node ->
                        run.perform(new Step.Impair(new Route(SHORT, List.of(node), false, 0, 0), new Impairment.Cut())));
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

    @Override
    public void close() {
        run.close();
    }
}
