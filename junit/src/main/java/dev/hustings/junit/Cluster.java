package dev.hustings.junit;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.harness.Run;
import dev.hustings.harness.client.Fault;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Names;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Step;
import dev.hustings.nemesis.Trigger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A running cluster that a test breaks step by step. Any thread may call it, so Awaitility can poll its questions.
 *
 * <p>A step takes a node's name, such as {@code n1}, or a script's word for a role, such as {@code follower}. Each is
 * recorded in {@code replay.yaml}. There a node that {@link #awaitLeader}, {@link #awaitNewLeader} or {@link #follower}
 * gave is whichever has that role in the replay. A wait in vain throws {@link AssertionError}.
 */
public final class Cluster {
    private static final Duration EXEC_TIMEOUT = Duration.ofSeconds(30);

    private final Scenario scenario;
    private final Run run;
    private final Recorder recorder;
    /** What the replay calls each node that the test learnt of by its role. */
    private final Map<String, String> aliases = new HashMap<>();

    private int named;

    Cluster(Scenario scenario, Run run) {
        this.scenario = scenario;
        this.run = run;
        this.recorder = run.cluster().recorder();
    }

    /** The nodes of the system under test. */
    public List<String> nodes() {
        return scenario.plan().subject().info().nodes();
    }

    /** The IP address at which this JVM, like the other nodes, reaches a node. */
    public String address(String node) {
        return Objects.requireNonNull(run.cluster().addresses().get(known(node)));
    }

    /** The run's folder, which holds the nodes' logs and data. */
    public Path dir() {
        return run.folder().dir();
    }

    /** The running node that claims the highest term, whether or not it is in reach. */
    public Optional<Leader> leader() {
        return recorder.state(state -> state.leader().map(this::lastClaim));
    }

    /** The highest term that any node has shown, or 0. A candidate shows one too. */
    public long latestTerm() {
        return recorder.state(ClusterState::latestTerm);
    }

    /** What the node last said that it is; empty if it is down or has said nothing. */
    public Optional<Observation.Kind> role(String node) {
        return recorder.state(state -> state.role(known(node)));
    }

    /** Whether the node's process exists, even if paused. */
    public boolean isRunning(String node) {
        return recorder.state(state -> state.isRunning(known(node)));
    }

    /** Waits until some node leads. An isolated leader may still claim to: see {@link #awaitNewLeader}. */
    public Leader awaitLeader() {
        return await(Trigger.LEADER);
    }

    /** Waits until a node is elected after the last leader that the test waited for or named by its role. */
    public Leader awaitNewLeader() {
        return await(Trigger.NEW_LEADER);
    }

    private synchronized Leader await(Trigger trigger) {
        String alias = Cast.LEADER + ++named;
        String node = attempt(new Step.Await(trigger, null, null, alias, null, false));
        aliases.put(node, alias);
        return lastClaim(node);
    }

    /** A running node that does not lead, chosen by the seed, and none of these. */
    public synchronized String follower(String... except) {
        String alias = Cast.FOLLOWER + ++named;
        List<String> others =
                Arrays.stream(except).map(this::known).map(this::alias).toList();
        String node =
                attempt(new Step.Name(Map.of(alias, Cast.FOLLOWER), others)).substring(alias.length() + 1);
        aliases.put(node, alias);
        return node;
    }

    /** Cuts each of the nodes off from every other. Clients still reach them. */
    public void isolate(String... nodes) {
        step(word -> new Step.Isolate(words(word, List.of(nodes))));
    }

    /** Cuts the links between the groups. The word {@code rest} stands for the nodes not named. */
    public void partition(List<String> group, List<String> other) {
        step(word -> new Step.Partition(List.of(words(word, group), words(word, other))));
    }

    /** Drops the packets that go one way. */
    public void cut(String from, String to) {
        impair(from, to, new Impairment.Cut());
    }

    /** Delays the packets that go one way. */
    public void delay(String from, String to, Duration by) {
        impair(from, to, new Impairment.Delay(by, Duration.ZERO));
    }

    /** Does anything else to the packets that go one way. */
    public void impair(String from, String to, Impairment impairment) {
        step(word -> new Step.Impair(Route.oneWay(word.apply(from), word.apply(to)), impairment));
    }

    /** Ends the nodes' processes at once. */
    public void kill(String... nodes) {
        control(Step.Action.KILL, nodes);
    }

    /** Asks the nodes' processes to end, with SIGTERM. */
    public void stop(String... nodes) {
        control(Step.Action.STOP, nodes);
    }

    /** Kills the nodes, and discards what they had not synced. */
    public void powerOff(String... nodes) {
        control(Step.Action.POWER_OFF, nodes);
    }

    /** Kills the nodes, and empties their folders. */
    public void wipe(String... nodes) {
        control(Step.Action.WIPE, nodes);
    }

    /** Starts the nodes that are down, and waits until they are ready. */
    public void start(String... nodes) {
        control(Step.Action.START, nodes);
    }

    public void pause(String... nodes) {
        control(Step.Action.PAUSE, nodes);
    }

    public void resume(String... nodes) {
        control(Step.Action.RESUME, nodes);
    }

    private void control(Step.Action action, String... nodes) {
        step(word -> new Step.Control(action, words(word, List.of(nodes))));
    }

    /** Moves the node's wall clock, backwards if the duration is negative. */
    public void jumpClock(String node, Duration by) {
        step(word -> new Step.Skew(List.of(word.apply(node)), by, null, null));
    }

    /** Makes the node's wall and monotonic clocks run this many times as fast. */
    public void driftClock(String node, double rate) {
        step(word -> new Step.Skew(List.of(word.apply(node)), Duration.ZERO, rate, null));
    }

    /** Runs a command beside a node. Its words may hold placeholders, and it must exit with 0. */
    public void exec(String node, String... command) {
        step(word -> new Step.Exec(word.apply(node), List.of(command), EXEC_TIMEOUT));
    }

    /** Applies a fault of your own. */
    public void inject(String node, Class<? extends Fault> fault) {
        step(word -> new Step.Inject(word.apply(node), fault.getName()));
    }

    /** Undoes every fault, and starts what is down. */
    public void heal() {
        perform(new Step.Heal(Step.Scope.ALL));
    }

    /** Does any step that a script can. */
    public void perform(Step step) {
        step(word -> step);
    }

    /** Reads through the system's client. Like every operation, it is checked for linearizability. */
    public Outcome read(String node, String key) {
        return call(node, Operation.READ, key, null);
    }

    public Outcome write(String node, String key, long value) {
        return call(node, Operation.WRITE, key, value);
    }

    public Outcome compareAndSet(String node, String key, long from, long to) {
        return call(node, Operation.CAS, key, List.of(from, to));
    }

    private synchronized Outcome call(String node, String f, String key, @Nullable Object value) {
        // The key "0" is the workload's key 0 to the server, so it must be to the checker too.
        step(word -> new Step.Call(f, word.apply(node), Operation.parse(key), value, null, false, null, null));
        return run.performer().lastResult().orElseThrow().outcome();
    }

    /** Makes the step once as the test gave it, to refuse it as a script would, and once as the replay needs it. */
    private synchronized void step(Function<UnaryOperator<String>, Step> make) {
        Step given = make.apply(UnaryOperator.identity());
        scenario.verify(given);
        FaultKind kind = given instanceof Step.Sync ? FaultKind.POWER_LOSS : given.kind();
        if ((kind == FaultKind.CLOCK || kind == FaultKind.POWER_LOSS)
                && !scenario.plan().faults().contains(kind)) {
            throw new ScenarioException("The nodes must be started ready for this fault: add " + Names.of(kind)
                    + " to the scenario's faults");
        }
        attempt(make.apply(this::alias));
    }

    private String attempt(Step step) {
        try {
            return run.perform(step);
        } catch (Stopped e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    private String alias(String node) {
        return aliases.getOrDefault(node, node);
    }

    private static List<String> words(UnaryOperator<String> word, List<String> nodes) {
        return nodes.stream().map(word).toList();
    }

    private String known(String node) {
        if (!scenario.plan().nodes().contains(node)) {
            throw Place.JAVA.unknown("node", node, scenario.plan().nodes());
        }
        return node;
    }

    /** The node may have stepped down since, and its term is then no longer the one that it led. */
    private Leader lastClaim(String node) {
        return recorder.locked(() -> {
            List<Event> events = recorder.events();
            for (int i = events.size() - 1; ; i--) {
                if (events.get(i) instanceof Observation seen
                        && seen.kind() == Observation.Kind.LEADER
                        && seen.node().equals(node)) {
                    return new Leader(node, Objects.requireNonNullElse(seen.term(), 0L));
                }
            }
        });
    }
}
