package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.NodeLogs;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Placeholders;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.Status;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import dev.hustings.report.RunFolder;
import dev.hustings.sandbox.Sandbox;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run's sandbox and history, and the means to break and mend its nodes. */
public final class LiveCluster implements AutoCloseable {
    private static final Duration FLUSH = Duration.ofMillis(50);

    private final Plan plan;
    private final Sandbox sandbox;
    private final Recorder recorder;
    private final NodeLogs logs;
    private final Chores chores;
    private final Placeholders placeholders;
    private final Processes processes;
    private final Network network;
    private final Clocks clocks;
    private final Disks disks;
    private final List<Poller> pollers = new ArrayList<>();
    private Duration startTime = Duration.ZERO;
    private volatile boolean writes = true;

    /**
     * Opens the sandbox and the history. No node runs yet.
     *
     * @param model the name of the model that operations will follow; null if there will be none
     * @param byHand whether the steps come one at a time from a test, so that any fault may
     */
    public static LiveCluster open(Plan plan, long seed, RunFolder folder, @Nullable String model, boolean byHand)
            throws IOException {
        for (String node : plan.nodes()) {
            Files.createDirectories(folder.data(node));
        }
        List<Step> script = plan.script();
        Set<FaultKind> kinds = script == null || byHand ? plan.faults() : Scripts.kinds(script);
        boolean disks = kinds.contains(FaultKind.POWER_LOSS)
                || (script != null && Scripts.flatten(script).anyMatch(Step.Sync.class::isInstance));
        // The history's header needs the sandbox, and the sandbox's listener needs the history.
        var listener = new LateListener();
        Site site = Site.open(plan, folder, seed, kinds.contains(FaultKind.CLOCK), disks, listener);
        Sandbox sandbox = site.sandbox();
        try {
            boolean random = script == null && !byHand && !kinds.isEmpty();
            var header = new Header(
                    plan.name(),
                    seed,
                    Instant.now(),
                    plan.systems().stream().map(SystemSpec::info).toList(),
                    model,
                    plan.load().workload() != null,
                    random,
                    random ? kinds : Set.of(),
                    sandbox.retransmitCap().orElse(null),
                    plan.checks());
            return new LiveCluster(plan, site, listener, header, folder);
        } catch (IOException | RuntimeException e) {
            sandbox.close();
            throw e;
        }
    }

    private LiveCluster(Plan plan, Site site, LateListener listener, Header header, RunFolder folder)
            throws IOException {
        this.plan = plan;
        sandbox = site.sandbox();
        recorder = new Recorder(header, new FileOutputStream(folder.history().toFile()));
        logs = new NodeLogs(folder, recorder);
        chores = new Chores(recorder);
        placeholders = new Placeholders(plan.systems(), plan.dir(), sandbox::address, folder::data);
        var hearing = new Hearing(plan, recorder, logs, chores);
        for (SystemSpec system : plan.systems()) {
            for (String node : system.info().nodes()) {
                hearing.alias(system.id() == null ? node : placeholders.fill(system.id(), node), node);
                hearing.alias(sandbox.address(node), node);
            }
        }
        listener.connect(hearing);
        processes = new Processes(plan, site, recorder, hearing, placeholders, folder, chores);
        network = new Network(sandbox, recorder, plan.latency());
        clocks = new Clocks(sandbox, recorder, chores);
        disks = new Disks(sandbox, recorder, folder);
        for (SystemSpec system : plan.systems()) {
            Status status = system.status();
            if (status != null) {
                for (String node : system.info().nodes()) {
                    pollers.add(new Poller(status, node, sandbox.address(node), recorder, processes, chores));
                }
            }
        }
        OwnStalls.watch(chores, hearing::starved);
        chores.every(FLUSH, recorder::flush);
        chores.every(FLUSH, logs::flush);
    }

    /** Starts the services and then the system under test, and waits until all are ready and set up. */
    public void start() {
        var startup = new Startup(processes, recorder, logs, placeholders);
        long began = recorder.now();
        plan.systems().stream().skip(1).forEach(startup::start);
        startup.start(plan.subject());
        startTime = Duration.ofNanos(recorder.now() - began);
    }

    /** How long a restart is waited for in mid-run, where a fault may be what keeps a node from being ready. */
    public Duration restartPatience() {
        return startTime.multipliedBy(2).plusSeconds(2);
    }

    /** Undoes every fault and starts what is down, without waiting for it. */
    public void heal() {
        writes = true;
        network.heal();
        clocks.heal();
        disks.heal();
        plan.nodes().forEach(processes::resume);
        plan.nodes().forEach(processes::start);
    }

    /** Whether the workload and the probe may write. */
    public boolean allowsWrites() {
        return writes;
    }

    public void allowWrites(boolean allowed) {
        writes = allowed;
    }

    /** Every node's address, by name. */
    public Map<String, String> addresses() {
        Map<String, String> addresses = new LinkedHashMap<>();
        plan.nodes().forEach(node -> addresses.put(node, sandbox.address(node)));
        return Collections.unmodifiableMap(addresses);
    }

    public Plan plan() {
        return plan;
    }

    public Recorder recorder() {
        return recorder;
    }

    public NodeLogs logs() {
        return logs;
    }

    public Chores chores() {
        return chores;
    }

    public Processes processes() {
        return processes;
    }

    public Network network() {
        return network;
    }

    public Clocks clocks() {
        return clocks;
    }

    public Disks disks() {
        return disks;
    }

    /** Records what is not yet in the history: the last lines of log files, and the effects of faults still in force. */
    public void account() {
        processes.closeLogs();
        network.account();
    }

    @Override
    public void close() {
        chores.close();
        pollers.forEach(Poller::close);
        sandbox.close();
        processes.forgetSecrets();
        logs.close();
    }
}
