package dev.hustings.harness.probe;

import dev.hustings.checkers.election.Monitor;
import dev.hustings.harness.Run;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.record.NodeLogs.Line;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Observation.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts a cluster, lets it elect, tries its client and stops it, to see whether its scenario describes it. */
public final class Probe {
    private static final Duration MAX_WATCH = Duration.ofSeconds(3);
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    private final Run run;
    private final LiveCluster cluster;
    private final Recorder recorder;
    private final List<SystemSpec> systems;

    private Probe(Run run) {
        this.run = run;
        this.cluster = run.cluster();
        this.recorder = cluster.recorder();
        List<SystemSpec> all = cluster.plan().systems();
        this.systems =
                Stream.concat(all.stream().skip(1), all.stream().limit(1)).toList();
    }

    /** Probes a run that is open and has not started. The findings are in the order in which the systems start. */
    public static List<Finding> of(Run run) {
        try {
            return new Probe(run).findings();
        } catch (Stopped e) {
            return List.of(
                    Finding.problem(e.turn() == Turn.GAVE_UP ? "log" : "probe", e.getMessage(), List.of(), null));
        }
    }

    private List<Finding> findings() {
        Optional.ofNullable(cluster.plan().subject().client()).ifPresent(ClientFactory::prepare);
        try {
            cluster.start();
        } catch (ScenarioException e) {
            return failedStart(String.valueOf(e.getMessage()));
        }
        recorder.mark(Turn.BEGAN, "");
        awaitLeaders();
        ClientTrial trial = ClientTrial.of(cluster);
        List<Finding> findings = new ArrayList<>();
        for (Seen seen : Seen.whileStopping(run, systems)) {
            List<Finding> own = new ArrayList<>(Starts.succeeded(seen));
            own.addAll(Roles.of(seen, seen.isSubject() && trial.wrote()));
            findings.addAll(named(seen, own));
        }
        findings.addAll(trial.findings());
        return findings;
    }

    private List<Finding> failedStart(String message) {
        List<SystemSpec> started = systems.stream()
                .filter(system ->
                        cluster.processes().incarnation(system.info().nodes().get(0)) > 0)
                .toList();
        if (started.isEmpty()) {
            return List.of(Finding.problem("start", message, List.of(), null));
        }
        Seen last = Seen.whileStopping(run, List.of(started.get(started.size() - 1)))
                .get(0);
        return named(last, List.of(Starts.failed(last, message)));
    }

    private static List<Finding> named(Seen seen, List<Finding> findings) {
        return seen.isSubject()
                ? findings
                : findings.stream()
                        .map(finding -> finding.under(seen.system().info().name()))
                        .toList();
    }

    private void awaitLeaders() {
        Duration timeout = cluster.plan().subject().info().electionTimeout();
        long deadline = recorder.now() + recorder.monitor(Monitor::deadline).toNanos();
        while (!recorder.awaitTrue(LOOK_AGAIN, this::isLed)) {
            if (recorder.now() > deadline) {
                return;
            } else if (looksLed()) {
                long patience = timeout.multipliedBy(3).plus(MAX_WATCH).toNanos();
                deadline = Math.min(deadline, recorder.now() + patience);
            }
        }
        // The others say that they follow, or that they lead as well, a little later.
        recorder.awaitTrue(Collections.min(List.of(timeout.multipliedBy(2), MAX_WATCH)), () -> false);
    }

    private boolean isLed() {
        return recorder.state(state -> systems.stream()
                .map(SystemSpec::info)
                .filter(system -> system.observes().contains(Kind.LEADER))
                .allMatch(system -> state.leader(system.name()).isPresent()));
    }

    /** Whether a node of the system under test seems to have said that it leads, in words that no pattern has. */
    private boolean looksLed() {
        List<String> nodes = cluster.plan().subject().info().nodes();
        List<Line> lines = cluster.logs().since(0).stream()
                .filter(line -> nodes.contains(line.node()))
                .toList();
        return !Clue.LEADER.likely(lines, "").isEmpty();
    }
}
