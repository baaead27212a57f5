package dev.hustings.harness.script;

import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.client.Fault;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.cluster.Processes;
import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.ScriptWriter;
import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Template;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Step;
import dev.hustings.sandbox.Sandbox;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Carries out the steps that change the cluster, and records each with what it did. */
final class Faults {
    private static final String SIGNALLED = "processes-signalled";
    private static final String DISCARDED = "bytes-discarded";
    private static final Duration INJECT_TIMEOUT = Duration.ofSeconds(30);

    private final LiveCluster cluster;
    private final Recorder recorder;
    private final Processes processes;
    private final Random random;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private int id;

    Faults(LiveCluster cluster, Random random) {
        this.cluster = cluster;
        this.recorder = cluster.recorder();
        this.processes = cluster.processes();
        this.random = random;
    }

    /** The groups are the nodes for {@link dev.hustings.nemesis.Scripts#words}. Returns the step in words. */
    String apply(Step step, List<List<String>> given) {
        List<List<String>> groups = step instanceof Step.Shaped shaped ? shape(shaped) : given;
        List<String> nodes = groups.stream().flatMap(List::stream).distinct().toList();
        Optional<String> leader = recorder.state(state -> state.leader());
        String text = StepText.of(step, groups, leader, recorder.header().nodes());
        int fault = ++id;
        // The checks cannot know what a user's class did, any more than what a command did.
        String action = step instanceof Step.Inject ? "exec" : ScriptWriter.action(step);
        recorder.record(time -> new Event.Fault(time, fault, step.kind(), action, nodes, text));
        counts.clear();
        if (step instanceof Step.Split split) {
            split(split, groups, nodes);
        } else if (step instanceof Step.Impair s) {
            cluster.network().impair(fault, route(s.route(), groups), s.impairment());
        } else if (step instanceof Step.HealRoute s) {
            cluster.network().heal(route(s.route(), groups));
        } else if (step instanceof Step.Writes s) {
            cluster.allowWrites(s.on());
        } else if (step instanceof Step.Heal s) {
            heal(s.scope());
        } else if (step instanceof Step.Control s) {
            control(s.action(), nodes);
        } else if (step instanceof Step.Skew s) {
            nodes.forEach(node -> skew(s, node));
        } else if (step instanceof Step.Sync s) {
            nodes.forEach(node -> cluster.disks().impairSync(fault, node, s.delay(), s.fail()));
        } else if (step instanceof Step.Truncate s) {
            count(DISCARDED, cluster.disks().truncate(nodes.get(0), s.file(), s.bytes()));
        } else if (step instanceof Step.FlipBit s) {
            cluster.disks().flipBit(nodes.get(0), s.file(), s.offset(), random);
            count("bits-flipped", 1);
        } else if (step instanceof Step.Inject s) {
            inject(s, nodes.get(0));
        } else {
            exec((Step.Exec) step, nodes.get(0));
        }
        if (!counts.isEmpty()) {
            recorder.record(time -> new Event.Effect(time, fault, new LinkedHashMap<>(counts)));
        }
        return text;
    }

    private void count(String what, long more) {
        counts.merge(what, more, Long::sum);
    }

    private List<List<String>> shape(Step.Shaped step) {
        List<String> order = new ArrayList<>(recorder.header().subject().nodes());
        Collections.shuffle(order, random);
        return step.shape().groups(order);
    }

    private void split(Step.Split step, List<List<String>> groups, List<String> named) {
        cluster.network().cut(id, (a, b) -> {
            if (step instanceof Step.Isolate) {
                return named.contains(a);
            }
            boolean together = groups.stream().anyMatch(group -> group.contains(a) && group.contains(b));
            return !together && (step instanceof Step.Links || (named.contains(a) && named.contains(b)));
        });
    }

    private static Route route(Route route, List<List<String>> ends) {
        return new Route(ends.get(0), ends.get(1), route.both(), route.fromPort(), route.toPort());
    }

    private void heal(Step.Scope scope) {
        switch (scope) {
            case NETWORK -> cluster.network().heal();
            case CLOCKS -> cluster.clocks().heal();
            case ALL -> {
                cluster.heal();
                processes.awaitReady(recorder.header().nodes(), cluster.restartPatience());
            }
        }
    }

    private void control(Step.Action action, List<String> nodes) {
        for (String node : nodes) {
            switch (action) {
                case KILL, RESTART -> ended(processes.end(node, Change.KILLED), false);
                case STOP -> ended(processes.end(node, Change.STOPPED), false);
                case POWER_OFF -> ended(processes.end(node, Change.POWERED_OFF), true);
                case WIPE -> ended(processes.wipe(node), true);
                case PAUSE -> count(SIGNALLED, processes.pause(node));
                case RESUME -> processes.resume(node);
                case START -> {}
            }
        }
        if (action == Step.Action.START || action == Step.Action.RESTART) {
            nodes.forEach(processes::start);
            processes.awaitReady(nodes, cluster.restartPatience());
        }
    }

    private void ended(Sandbox.PowerLoss loss, boolean discards) {
        count(SIGNALLED, loss.processes());
        if (discards) {
            count(DISCARDED, loss.bytesDiscarded());
        }
    }

    private void skew(Step.Skew step, String node) {
        int skewed = cluster.clocks().skew(node, step.jump(), step.rate());
        count("processes-skewed", skewed);
        if (skewed > 0 && !step.jump().isZero()) {
            counts.put("offset-ms", step.jump().toMillis());
        }
        if (step.strobe() != null) {
            cluster.clocks().strobe(node, step.jump(), step.strobe());
        }
    }

    /** On a thread of its own, so that a fault that hangs cannot hang the run. */
    private void inject(Step.Inject step, String node) {
        Fault fault = cluster.plan().custom().fault(step.className());
        var endpoint = new Endpoint(node, cluster.addresses(), Map.of(), INJECT_TIMEOUT);
        var done = new CompletableFuture<String>();
        Thread thread = Chores.daemon("fault", () -> {
            try {
                fault.inject(endpoint);
                done.complete("");
            } catch (Exception | AssertionError | LinkageError e) {
                done.complete("threw " + e);
            }
            recorder.wake();
        });
        thread.setContextClassLoader(fault.getClass().getClassLoader());
        thread.start();
        try {
            recorder.awaitTrue(INJECT_TIMEOUT, done::isDone);
            String trouble = done.getNow("did not end in " + Durations.format(INJECT_TIMEOUT));
            if (!trouble.isEmpty()) {
                throw Stopped.gaveUp(step.className() + " on " + node + " " + trouble);
            }
        } finally {
            thread.interrupt();
        }
    }

    private void exec(Step.Exec step, String node) {
        List<Template> words = step.words().stream()
                .map(word -> new Template(word, Place.JAVA))
                .toList();
        Sandbox.ExecResult result = processes.exec(node, words, step.timeout());
        result.output()
                .lines()
                .forEach(line ->
                        cluster.logs().add(recorder.now(), node, ("[exec] " + line).getBytes(StandardCharsets.UTF_8)));
        if (result.timedOut() || result.exitCode() != 0) {
            throw Stopped.gaveUp("'" + String.join(" ", step.words()) + "' on " + node
                    + (result.timedOut() ? " timed out" : " exited with " + result.exitCode()) + ": "
                    + result.output().strip());
        }
    }
}
