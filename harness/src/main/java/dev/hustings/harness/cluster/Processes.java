package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Placeholders;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.harness.scenario.SystemSpec.Launch;
import dev.hustings.harness.scenario.SystemSpec.NodeSpec;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.harness.text.Template;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.report.RunFolder;
import dev.hustings.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, ends and pauses the nodes. What takes a node away is recorded before it is done, and what gives it back after. */
public final class Processes {
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);
    private static final Duration RESTART_DELAY = Duration.ofMillis(100);
    private static final Duration POLL_LOGS = Duration.ofMillis(4);

    private record Member(SystemSpec system, NodeSpec node) {}

    private final Site site;
    private final Sandbox sandbox;
    private final Recorder recorder;
    private final Hearing hearing;
    private final Placeholders placeholders;
    private final RunFolder folder;
    private final Map<String, Member> members = new HashMap<>();
    private final Map<String, LogFile> logFiles = new ConcurrentHashMap<>();
    private final Set<String> furnished = new HashSet<>();
    /** Nodes that a fault holds down, which {@code restart-on-exit} must leave alone. */
    private final Set<String> heldDown = new HashSet<>();

    Processes(
            Plan plan,
            Site site,
            Recorder recorder,
            Hearing hearing,
            Placeholders placeholders,
            RunFolder folder,
            Chores chores) {
        this.site = site;
        sandbox = site.sandbox();
        this.recorder = recorder;
        this.hearing = hearing;
        this.placeholders = placeholders;
        this.folder = folder;
        plan.systems()
                .forEach(system -> system.nodes().forEach(node -> members.put(node.name(), new Member(system, node))));
        if (plan.systems().stream().anyMatch(system -> system.log().file() != null)) {
            chores.every(POLL_LOGS, () -> logFiles.values().forEach(LogFile::poll));
        }
        recorder.listen((event, state) -> {
            if (event instanceof Event.Lifecycle life
                    && life.change() == Change.EXITED
                    && member(life.node()).system().info().restartOnExit()) {
                chores.after(RESTART_DELAY, () -> revive(life.node()));
            }
        });
    }

    private Member member(String node) {
        return Objects.requireNonNull(members.get(node), node);
    }

    private synchronized void revive(String node) {
        if (!heldDown.contains(node)) {
            start(node);
        }
    }

    private boolean isRunning(String node) {
        return recorder.state(state -> state.isRunning(node));
    }

    /** Which start of the node this is; 0 before the first. */
    public int incarnation(String node) {
        return hearing.incarnation(node);
    }

    /** The image that the node's programs come from; null if they are this machine's. */
    @Nullable
    String image(String node) {
        return site.image(node);
    }

    /** The ports that the node has open. */
    public Set<Integer> ports(String node) {
        return hearing.ports(node);
    }

    /** Starts the node unless it is running, and returns whether it did. It does not wait until the node is ready. */
    public synchronized boolean start(String node) {
        heldDown.remove(node);
        if (isRunning(node)) {
            return false;
        }
        Member member = member(node);
        Launch launch =
                incarnation(node) == 0 ? member.node().first() : member.node().later();
        Sandbox.Command command = command(node, launch, launch.words());
        closeLog(node);
        try {
            if (furnished.add(node)) {
                for (Map.Entry<String, Template> file : launch.files().entrySet()) {
                    Path path = folder.data(node).resolve(file.getKey());
                    Files.createDirectories(path.resolveSibling(""));
                    Files.writeString(path, placeholders.fill(file.getValue(), node));
                }
            }
            int incarnation = hearing.starting(node);
            Template log = member.system().log().file();
            if (log != null) {
                logFiles.put(
                        node,
                        new LogFile(
                                Folders.inside(folder.data(node), placeholders.fill(log, node), log.place()),
                                line -> hearing.line(System.nanoTime(), node, incarnation, line)));
            }
            sandbox.start(node, incarnation, command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return true;
    }

    private Sandbox.Command command(String node, Launch launch, List<Template> words) {
        Map<String, String> env = new HashMap<>(site.environment(node));
        // Output goes to a terminal so that it is not buffered, but nobody is watching it.
        env.put("TERM", "dumb");
        env.put("PWD", folder.data(node).toString());
        launch.env().forEach((name, value) -> env.put(name, placeholders.fill(value, node)));
        return new Sandbox.Command(site.words(node, placeholders.words(words, node)), env);
    }

    /** Runs a command beside a node. */
    public Sandbox.ExecResult exec(String node, List<Template> words, Duration timeout) {
        return sandbox.exec(node, command(node, member(node).node().later(), words), timeout);
    }

    /** Ends a node by {@code KILLED}, {@code STOPPED} or {@code POWERED_OFF}. */
    public synchronized Sandbox.PowerLoss end(String node, Change how) {
        heldDown.add(node);
        boolean running = isRunning(node);
        if (running && how == Change.STOPPED) {
            resume(node);
        }
        if (running) {
            hearing.record(node, how);
        }
        // A node that is already dead still has unsynced writes to lose.
        Sandbox.PowerLoss loss = how == Change.POWERED_OFF
                ? powerOff(node)
                : new Sandbox.PowerLoss(
                        how == Change.STOPPED ? sandbox.stop(node, STOP_PATIENCE) : sandbox.kill(node), 0);
        closeLog(node);
        return loss;
    }

    private Sandbox.PowerLoss powerOff(String node) {
        // The log file's last lines are unsynced too, so they are read before they go.
        if (logFiles.containsKey(node)) {
            sandbox.pause(node);
            closeLog(node);
        }
        return sandbox.powerOff(node);
    }

    private void closeLog(String node) {
        LogFile log = logFiles.remove(node);
        if (log != null) {
            log.close();
        }
    }

    /** Delivers what is left in the nodes' log files. */
    synchronized void closeLogs() {
        List.copyOf(logFiles.keySet()).forEach(this::closeLog);
    }

    /** Deletes the files that were given a value from the environment: a run's folder is often published. */
    void forgetSecrets() {
        members.forEach((node, member) -> Stream.of(
                        member.node().first(), member.node().later())
                .forEach(launch -> launch.files().forEach((name, text) -> {
                    try {
                        if (placeholders.usesEnvironment(text, node)) {
                            Files.deleteIfExists(Folders.inside(folder.data(node), name, text.place()));
                        }
                    } catch (IOException | ScenarioException e) {
                        // The node has put something else in its place.
                    }
                })));
    }

    /** Kills a node and empties its folder. */
    public synchronized Sandbox.PowerLoss wipe(String node) {
        Sandbox.PowerLoss loss = end(node, Change.KILLED);
        recorder.record(time -> new Event.Disk(time, node, Event.Disk.Condition.WIPED));
        furnished.remove(node);
        return new Sandbox.PowerLoss(loss.processes(), Folders.empty(folder.data(node)));
    }

    public synchronized int pause(String node) {
        if (!recorder.state(state -> state.isRunning(node) && !state.isPaused(node))) {
            return 0;
        }
        hearing.record(node, Change.PAUSED);
        return sandbox.pause(node);
    }

    public synchronized void resume(String node) {
        if (recorder.state(state -> state.isRunning(node) && state.isPaused(node))) {
            sandbox.resume(node);
            hearing.record(node, Change.RESUMED);
        }
    }

    /** Waits until each node is ready, paused or gone, and returns whether that came about. */
    public boolean awaitReady(List<String> nodes, Duration limit) {
        return recorder.awaitTrue(
                limit,
                () -> recorder.state(state -> nodes.stream()
                        .allMatch(node -> state.isReady(node) || state.isPaused(node) || !state.isRunning(node))));
    }
}
