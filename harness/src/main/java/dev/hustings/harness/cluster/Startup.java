package dev.hustings.harness.cluster;

import dev.hustings.harness.record.NodeLogs;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Placeholders;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Words;
import dev.hustings.history.Event;
import dev.hustings.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Starts a system for the first time, and explains a node that does not come up. */
record Startup(Processes processes, Recorder recorder, NodeLogs logs, Placeholders placeholders) {
    private static final int NOT_FOUND = 127;
    private static final int NOT_RUNNABLE = 126;
    private static final Duration SETUP_TIMEOUT = Duration.ofSeconds(60);

    void start(SystemSpec system) {
        List<String> all = system.info().nodes();
        for (List<String> nodes : system.inTurn() ? all.stream().map(List::of).toList() : List.of(all)) {
            nodes.forEach(processes::start);
            boolean ready = recorder.awaitTrue(
                    system.ready().within(),
                    () -> recorder.state(state -> nodes.stream().allMatch(state::isReady)
                            || !nodes.stream().allMatch(state::isRunning)));
            Optional<Event.Lifecycle> exit = recorder.snapshot().events().stream()
                    .filter(Event.Lifecycle.class::isInstance)
                    .map(Event.Lifecycle.class::cast)
                    .filter(life -> life.change() == Event.Lifecycle.Change.EXITED && nodes.contains(life.node()))
                    .findFirst();
            if (exit.isPresent()) {
                throw exited(system, exit.get());
            } else if (!ready) {
                throw notReady(
                        system,
                        recorder.state(state -> nodes.stream()
                                .filter(node -> !state.isReady(node))
                                .findFirst()
                                .orElse(nodes.get(0))));
            }
        }
        system.setup().forEach(this::setUp);
    }

    private void setUp(SystemSpec.Setup setup) {
        Sandbox.ExecResult result = processes.exec(setup.node(), setup.words(), SETUP_TIMEOUT);
        if (result.timedOut() || result.exitCode() != 0) {
            String how = result.timedOut()
                    ? "did not end in " + Durations.format(SETUP_TIMEOUT)
                    : "exited with " + result.exitCode();
            throw failure("A setup command " + how + ".", setup.words(), setup.node(), result.output());
        }
    }

    private ScenarioException exited(SystemSpec system, Event.Lifecycle exit) {
        Integer code = exit.exitCode();
        String advice = "";
        boolean missing = code != null && (code == NOT_FOUND || code == NOT_RUNNABLE);
        String image = processes.image(exit.node());
        if (missing && image != null) {
            advice = " Its program is missing from the image " + image + ", or cannot be run there. Give the system an"
                    + " 'image' that has it, and the whole command in 'start'.";
        } else if (missing) {
            advice = " Its program is missing or cannot be run. "
                    + (system.install() != null
                            ? system.install()
                            : "A node starts in its own folder, so name your files as ${scenario.dir}/FILE.");
        } else if (code != null && code == 0) {
            advice = " If it puts itself in the background, give it the option that keeps it in the foreground.";
        }
        return failure(system, exit.node(), "failed to start: it exited with code " + code + "." + advice);
    }

    private ScenarioException notReady(SystemSpec system, String node) {
        SystemSpec.Ready ready = system.ready();
        var ports = new TreeSet<>(processes.ports(node));
        String why = ready.port() != 0 && !ports.contains(ready.port())
                ? "it does not listen on port " + ready.port()
                        + (ports.isEmpty() ? ", nor on any other" : ", but on " + ports)
                : "no line of its log has '" + ready.log() + "'";
        return failure(
                system,
                node,
                "was not ready within " + Durations.format(ready.within()) + ": " + why + ". Correct 'ready'.");
    }

    private ScenarioException failure(SystemSpec system, String node, String what) {
        List<Template> words =
                system.nodes().get(system.info().nodes().indexOf(node)).first().words();
        return failure(node + " " + what, words, node, logs.tail(node));
    }

    private ScenarioException failure(String what, List<Template> words, String node, String output) {
        return new ScenarioException(what + "\n  command: " + Words.join(placeholders.shown(words, node)) + "\n"
                + (output.isBlank()
                        ? "  It printed nothing."
                        : "  last lines:\n" + output.indent(4).stripTrailing()));
    }
}
