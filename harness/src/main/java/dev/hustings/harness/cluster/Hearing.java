package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.NodeLogs;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.SandboxListener;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Records what the sandbox reports of the nodes, and works out when each is ready. */
final class Hearing implements SandboxListener {
    /** When a node that shows no port and no role counts as ready, if its system does not say. */
    private static final Duration SILENT_READY = Duration.ofSeconds(2);

    /** What one start of a node has shown so far. */
    private static final class Start {
        final int incarnation;
        volatile boolean logged;
        volatile boolean ready;
        volatile Set<Integer> ports = Set.of();

        Start(int incarnation) {
            this.incarnation = incarnation;
        }
    }

    private record Source(SystemSpec system, Observer observer) {}

    private final Recorder recorder;
    private final NodeLogs logs;
    private final Chores chores;
    private final Map<String, Source> sources = new HashMap<>();
    private final Map<String, Start> starts = new ConcurrentHashMap<>();

    Hearing(Plan plan, Recorder recorder, NodeLogs logs, Chores chores) {
        this.recorder = recorder;
        this.logs = logs;
        this.chores = chores;
        for (SystemSpec system : plan.systems()) {
            var source = new Source(system, new Observer(system.log(), recorder));
            system.info().nodes().forEach(node -> sources.put(node, source));
        }
    }

    private Source source(String node) {
        return Objects.requireNonNull(sources.get(node));
    }

    /** Makes votes for this id count as votes for the node. */
    void alias(String id, String node) {
        source(node).observer().alias(id, node);
    }

    /** Records a start, and returns its incarnation. */
    int starting(String node) {
        var start = new Start(incarnation(node) + 1);
        starts.put(node, start);
        record(node, Change.STARTED);
        chores.after(SILENT_READY, () -> checkReady(node, start.incarnation, true));
        return start.incarnation;
    }

    /** Which start of the node this is; 0 before the first. */
    int incarnation(String node) {
        Start start = starts.get(node);
        return start == null ? 0 : start.incarnation;
    }

    Set<Integer> ports(String node) {
        Start start = starts.get(node);
        return start == null ? Set.of() : start.ports;
    }

    void record(String node, Change change) {
        recorder.record(time -> new Event.Lifecycle(time, node, incarnation(node), change, null, null));
    }

    @Override
    public void line(long time, String node, int incarnation, byte[] line) {
        chores.guarded(() -> {
                    Source source = source(node);
                    String text = logs.add(Math.max(0, recorder.at(time)), node, line);
                    boolean observed = source.observer().read(node, incarnation, text);
                    giveUpIfAsked(source.system().giveUp(), node, text);
                    Start start = starts.get(node);
                    if (start != null && start.incarnation == incarnation && !start.ready) {
                        var pattern = source.system().ready().log();
                        start.logged = start.logged
                                || (pattern != null && pattern.matcher(text).find());
                        checkReady(node, incarnation, observed);
                    }
                    recorder.wake();
                })
                .run();
    }

    private void giveUpIfAsked(@Nullable Pattern pattern, String node, String line) {
        Matcher match = pattern == null ? null : pattern.matcher(line);
        if (match != null && match.find()) {
            String reason = match.groupCount() > 0 && match.group(1) != null ? match.group(1) : line;
            recorder.stop(Stopped.gaveUp(node + ": " + Observer.brief(reason)));
        }
    }

    @Override
    public void ports(String node, int incarnation, Set<Integer> ports) {
        Start start = starts.get(node);
        if (start != null && start.incarnation == incarnation) {
            start.ports = ports;
            checkReady(node, incarnation, !ports.isEmpty());
        }
    }

    private void checkReady(String node, int incarnation, boolean signOfLife) {
        SystemSpec.Ready rule = source(node).system().ready();
        recorder.state(state -> {
            Start start = starts.get(node);
            if (start != null && start.incarnation == incarnation && !start.ready && state.isRunning(node)) {
                boolean unstated = rule.log() == null && rule.port() == 0;
                start.ready = unstated
                        ? signOfLife
                        : (rule.log() == null || start.logged)
                                && (rule.port() == 0 || start.ports.contains(rule.port()));
                if (start.ready) {
                    record(node, Change.READY);
                }
            }
            return true;
        });
    }

    @Override
    public void exited(String node, int incarnation, int exitCode) {
        logs.checkSpace();
        String tail = logs.tail(node);
        recorder.record(time -> new Event.Lifecycle(time, node, incarnation, Change.EXITED, exitCode, tail));
    }

    @Override
    public void starved(long nanos) {
        recorder.record(time -> new Event.Starved(time, nanos));
    }

    @Override
    public void failed(SandboxException cause) {
        recorder.stop(new Stopped(Turn.BROKE, String.valueOf(cause.getMessage())));
    }
}
