package dev.hustings.nemesis.strategy;

import static dev.hustings.history.FaultKind.CLOCK;
import static dev.hustings.history.FaultKind.KILL;
import static dev.hustings.history.FaultKind.PACKET;
import static dev.hustings.history.FaultKind.PARTITION;
import static dev.hustings.history.FaultKind.PAUSE;
import static dev.hustings.history.FaultKind.POWER_LOSS;

import dev.hustings.history.FaultKind;
import dev.hustings.history.SystemInfo;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import dev.hustings.nemesis.Step.Action;
import dev.hustings.nemesis.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one short script against one system. Times are in election timeouts. A fault of a kind that the scenario did
 * not ask for is left out, so a tactic says all that it would like and gets what is allowed.
 */
final class Episode {
    /** The name of the node that leads when the episode begins. */
    static final String OLD = "old";

    private final SystemInfo system;
    private final String prefix;
    private final List<String> stores;
    private final Set<FaultKind> allowed;
    private final Set<FaultKind> unused;
    private final Random random;
    private final List<Step> steps = new ArrayList<>();

    /**
     * Begins an episode by naming the leader and its followers.
     *
     * @param prefix what goes before a role of this system
     * @param stores the services that this system depends on
     * @param unused the allowed kinds that the run has yet to try, which are preferred
     */
    Episode(
            SystemInfo system,
            String prefix,
            List<String> stores,
            boolean hasLeader,
            Set<FaultKind> allowed,
            Set<FaultKind> unused,
            Random random) {
        this.system = system;
        this.prefix = prefix;
        this.stores = stores;
        this.allowed = allowed;
        this.unused = unused;
        this.random = random;
        Map<String, String> names = new LinkedHashMap<>();
        names.put(OLD, prefix + (hasLeader ? Cast.LEADER : Cast.ANY));
        followers().forEach(name -> names.put(name, prefix + Cast.ANY));
        steps.add(new Step.Name(names, List.of()));
    }

    /** The script, ending with a heal. */
    List<Step> script() {
        return Stream.concat(steps.stream(), Scripts.RECOVER.stream()).toList();
    }

    int size() {
        return system.nodes().size();
    }

    /** The most nodes that can fail. */
    int minority() {
        return (size() - 1) / 2;
    }

    List<String> followers() {
        return followers(0, size() - 1);
    }

    List<String> followers(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "f" + (i + 1)).toList();
    }

    List<String> everyone() {
        return Stream.concat(Stream.of(OLD), followers().stream()).toList();
    }

    List<String> stores() {
        return stores;
    }

    boolean can(FaultKind kind) {
        return allowed.contains(kind);
    }

    /** True with this probability, and always if the kind is yet to be tried. */
    boolean wants(FaultKind kind, double probability) {
        return can(kind) && (chance(probability) || isUnused(kind));
    }

    private boolean isUnused(FaultKind kind) {
        return unused.contains(kind) && !Scripts.kinds(steps).contains(kind);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    double between(double low, double high) {
        return random.nextDouble(low, high);
    }

    int upTo(int most) {
        return 1 + random.nextInt(Math.max(1, most));
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Random random() {
        return random;
    }

    Duration time(double timeouts) {
        return Duration.ofMillis(Math.max(1, Math.round(system.electionTimeout().toMillis() * timeouts)));
    }

    void add(Step step) {
        FaultKind kind = step.kind();
        boolean namesNobody =
                !(step instanceof Step.Name) && Scripts.words(step).stream().anyMatch(List::isEmpty);
        if ((kind == null || can(kind)) && !namesNobody) {
            steps.add(step);
        }
    }

    void control(Action action, List<String> nodes) {
        add(new Step.Control(action, nodes));
    }

    void impair(Route route, Impairment impairment) {
        add(new Step.Impair(route, impairment));
    }

    /** Slows every link, which widens the windows between a message and its answer. */
    void lag(double timeouts) {
        impair(Route.oneWay(Cast.ALL, Cast.ALL), new Impairment.Delay(time(timeouts), Duration.ZERO));
    }

    void rate(List<String> nodes, double rate) {
        add(new Step.Skew(nodes, Duration.ZERO, rate, null));
    }

    /** Moves wall clocks by anything from a few timeouts to days, more often back than forward. */
    void jump(List<String> nodes) {
        Duration by = oneOf(List.of(
                time(4), Duration.ofMinutes(1), Duration.ofMinutes(10), Duration.ofHours(1), Duration.ofDays(1)));
        add(new Step.Skew(nodes, chance(0.8) ? by.negated() : by, null, chance(0.1) ? time(0.2) : null));
    }

    /** Takes nodes out of the cluster in one of the allowed ways, the cheap ones more often. */
    void remove(List<String> nodes) {
        FaultKind kind = choose(List.of(PARTITION, PARTITION, PARTITION, PAUSE, PAUSE, KILL, POWER_LOSS, PACKET));
        if (kind == PARTITION) {
            add(new Step.Isolate(nodes));
        } else if (kind == PAUSE) {
            control(Action.PAUSE, nodes);
        } else if (kind == PACKET) {
            impair(new Route(nodes, List.of(Cast.ALL), true, 0, 0), new Impairment.Hold());
        } else {
            control(kind == KILL ? Action.KILL : Action.POWER_OFF, nodes);
        }
    }

    /** Takes nodes out of the cluster, by a cut if that is allowed, so that clients still reach them. */
    void cutOff(List<String> nodes) {
        if (can(PARTITION)) {
            add(new Step.Isolate(nodes));
        } else {
            remove(nodes);
        }
    }

    /** Ends nodes' processes. A power loss forgets all that a kill does and more, so it is the likelier. */
    void crash(List<String> nodes) {
        control(
                choose(List.of(POWER_LOSS, POWER_LOSS, POWER_LOSS, KILL)) == KILL ? Action.KILL : Action.POWER_OFF,
                nodes);
    }

    private @Nullable FaultKind choose(List<FaultKind> kinds) {
        List<FaultKind> possible = kinds.stream().filter(this::can).toList();
        List<FaultKind> fresh = possible.stream().filter(this::isUnused).toList();
        return possible.isEmpty() ? null : oneOf(fresh.isEmpty() ? possible : fresh);
    }

    /** Slows the clocks of the followers from this one on, so that they vote but others stand first. */
    void holdBack(int from) {
        rate(followers(from, size() - 1), 0.1);
    }

    void sleep(double timeouts) {
        add(new Step.Sleep(time(timeouts)));
    }

    void settle() {
        add(Step.Await.of(Trigger.SETTLED));
    }

    /** Holds a fault that took the leader away until it is judged. Wall clocks excuse nothing, so they often jump. */
    void awaitSuccessor() {
        if (wants(CLOCK, 0.6)) {
            sleep(0.1); // until the last heartbeat has set the timers
            jump(followers());
        }
        settle();
    }

    /** Waits a while for something, and goes on without it. */
    void await(Trigger trigger, @Nullable String node, @Nullable String as, double timeouts) {
        add(new Step.Await(trigger, node, null, as, time(timeouts), true));
    }

    /** Names some nodes that are none of these. */
    List<String> name(String stem, int count, List<String> except) {
        Map<String, String> names = new LinkedHashMap<>();
        IntStream.rangeClosed(1, count).forEach(i -> names.put(stem + i, prefix + Cast.ANY));
        add(new Step.Name(names, except));
        return List.copyOf(names.keySet());
    }
}
