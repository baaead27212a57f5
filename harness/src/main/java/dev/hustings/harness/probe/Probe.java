package dev.hustings.harness.probe;

import dev.hustings.harness.Run;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Observation.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts a cluster, lets it elect, tries its client and stops it, to see whether its scenario describes it. */
public final class Probe {
    private static final Duration MAX_WATCH = Duration.ofSeconds(3);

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
        boolean led = recorder.awaitTrue(
                recorder.monitor(monitor -> monitor.deadline()),
                () -> recorder.state(state -> systems.stream()
                        .map(SystemSpec::info)
                        .filter(system -> system.observes().contains(Kind.LEADER))
                        .allMatch(system -> state.leader(system.name()).isPresent())));
        if (led) {
            // The others say that they follow, or that they lead as well, a little later.
            Duration watch = cluster.plan().subject().info().electionTimeout().multipliedBy(2);
            recorder.awaitTrue(watch.compareTo(MAX_WATCH) < 0 ? watch : MAX_WATCH, () -> false);
        }
    }
}
