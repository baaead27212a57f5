package dev.hustings.harness;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.election.Monitor;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Workload;
import dev.hustings.harness.cluster.Folders;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.load.Clients;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.script.Performer;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.History;
import dev.hustings.history.format.EdnWriter;
import dev.hustings.nemesis.Step;
import dev.hustings.report.Reports;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One run: start the cluster, inject faults, heal, check, report. One thread drives it, by {@link #execute} or else by
 * {@link #start}, {@link #perform} and {@link #finish}; any thread may {@link #interrupt} it.
 */
public final class Run implements AutoCloseable {
    private final Scenario scenario;
    private final Plan plan;
    private final RunOptions options;
    private final RunFolder folder;
    private final SplittableRandom seeds;
    private final @Nullable Workload workload;
    private final LiveCluster cluster;
    private final Recorder recorder;
    private final Transcript transcript = new Transcript();
    private @Nullable Clients clients;
    private @Nullable Director director;
    /** Under the recorder's lock. */
    private boolean written;

    private Run(Scenario scenario, RunOptions options, boolean byHand) throws IOException {
        this.scenario = scenario;
        this.plan = scenario.plan();
        this.options = options;
        this.seeds = new SplittableRandom(options.seed());
        this.workload =
                plan.load().workload() == null ? null : plan.load().workload().get();
        this.folder = new RunFolder(Store.claim(options.dir()));
        String model = workload != null ? workload.model() : plan.subject().client() != null ? "cas-register" : null;
        try {
            this.cluster = LiveCluster.open(
                    plan, options.seed(), folder, plan.custom().modelName().orElse(model), byHand);
        } catch (SandboxException e) {
            Folders.empty(folder.dir());
            throw e;
        }
        this.recorder = cluster.recorder();
    }

    /**
     * Makes the run's folder and sandbox. No node runs yet.
     *
     * @param byHand whether the caller will {@link #perform} the steps, in place of the scenario's faults
     * @throws SandboxException if this machine cannot make a sandbox
     */
    public static Run open(Scenario scenario, RunOptions options, boolean byHand) {
        try {
            return new Run(scenario, options, byHand);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens and executes a run. */
    public static RunResult of(Scenario scenario, RunOptions options) {
        try (Run run = open(scenario, options, false)) {
            return run.execute();
        }
    }

    public RunFolder folder() {
        return folder;
    }

    public LiveCluster cluster() {
        return cluster;
    }

    public Performer performer() {
        return director().performer();
    }

    /** Ends the run early. What it has recorded is still checked and reported. */
    public void interrupt(String why) {
        recorder.stop(new Stopped(Turn.INTERRUPTED, why));
    }

    /**
     * Does the whole run.
     *
     * @throws ScenarioException if a node fails to start
     */
    public RunResult execute() {
        attempt(() -> {
            start();
            List<Step> script = plan.script();
            if (script != null) {
                director().play(script);
            } else {
                director().improvise(random(), options.experience());
            }
        });
        return finish();
    }

    /** Starts the nodes and then the clients. */
    public void start() {
        try {
            Optional.ofNullable(plan.subject().client()).ifPresent(ClientFactory::prepare);
            cluster.start();
        } catch (ScenarioException e) {
            recorder.stop(Stopped.gaveUp(String.valueOf(e.getMessage())));
            finish();
            throw new ScenarioException(e.getMessage() + "\n  logs: " + folder.data(""), e);
        }
        recorder.mark(Turn.BEGAN, "");
        recorder.listen((event, state) -> written |= event instanceof Event.Op op
                && op.type() == Event.Op.Type.OK
                && !op.f().equals(Operation.READ));
        ClientFactory factory = plan.subject().client();
        Random forClients = random();
        clients = factory == null ? null : new Clients(cluster, factory, workload, forClients);
        director = new Director(plan, recorder, new Performer(cluster, clients, random()), transcript);
        if (plan.failFast()) {
            Watchdog.watch(recorder, cluster.chores(), plan.custom());
        }
    }

    private Random random() {
        return new Random(seeds.nextLong());
    }

    private Director director() {
        return Objects.requireNonNull(director, "the run has not started");
    }

    /**
     * Does one step of a run that is driven by hand. The time since the last one is kept for its replay.
     *
     * @return what it came to in words; for a wait, the node that did it
     * @throws Stopped if the step cannot be done, or the run has been stopped
     */
    public String perform(Step step) {
        notePause();
        return director().step(step);
    }

    /** Keeps, for the replay, the time that has passed since the last step. */
    public void notePause() {
        director().notePause();
    }

    /** Whatever ends the work early is recorded, so that the checks know what the history is worth. */
    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (Stopped e) {
            if (e.turn() == Turn.GAVE_UP && recorder.stopped().isEmpty()) {
                // The cluster is still healed and watched: a check may find why the script could not go on.
                recorder.mark(Turn.GAVE_UP, e.getMessage());
            } else {
                recorder.stop(e);
            }
        } catch (ScenarioException e) {
            throw e;
        } catch (RuntimeException e) {
            recorder.stop(new Stopped(
                    Turn.BROKE, e instanceof SandboxException ? String.valueOf(e.getMessage()) : e.toString()));
        }
    }

    /** Heals everything, waits for the cluster to recover, runs every check, and writes the reports. */
    public RunResult finish() {
        attempt(this::recover);
        if (clients != null) {
            clients.close();
        }
        attempt(cluster::account);
        History history = recorder.end();
        cluster.close();
        List<CheckResult> checks = new ArrayList<>(Checks.all(history, plan.custom()::checkOperations));
        Advice.add(plan.subject().log().advice(), history, checks);
        checks.addAll(plan.custom().check(history));
        String failure = recorder.failure().orElse(null);
        var result = new RunResult(plan.name(), options.seed(), List.copyOf(checks), options.command(), failure);
        try {
            write(history, result);
        } catch (IOException | UncheckedIOException e) {
            result = new RunResult(
                    result.name(),
                    result.seed(),
                    result.checks(),
                    result.command(),
                    failure != null ? failure : "the run's files cannot be written: " + e.getMessage());
            // A result that was written before the failure would pass for the run's.
            var unused = folder.result().toFile().delete();
        }
        return result;
    }

    private void recover() {
        recorder.checkRunning();
        Duration patience = performer().patience();
        cluster.heal();
        plan.systems()
                .forEach(system -> cluster.processes()
                        .awaitReady(system.info().nodes(), system.ready().within()));
        recorder.mark(Turn.HEALED, "");
        // Time in which the machine is starved does not count against the cluster, so this limit is only a backstop.
        recorder.awaitTrue(
                patience.multipliedBy(4), () -> recorder.monitor(monitor -> monitor.recovered(recorder.now())));
        performer().awaitBackground();
        // A short script or test may be over before the workload has had a write acknowledged.
        if (workload != null) {
            recorder.awaitTrue(
                    recorder.monitor(Monitor::deadline),
                    () -> written
                            || recorder.monitor(
                                    monitor -> monitor.violation(recorder.now()).isPresent()));
        }
        // Where two may lead, what the loser took in is lost only once it has given way.
        if (workload != null && !plan.subject().info().terms()) {
            recorder.awaitTrue(
                    patience, () -> recorder.state(state -> state.claims(null).size() <= 1));
        }
        if (clients != null) {
            clients.finish(recorder.monitor(
                    monitor -> monitor.violation(recorder.now()).isPresent() ? Duration.ZERO : monitor.deadline()));
        }
    }

    private void write(History history, RunResult result) throws IOException {
        boolean valid = result.verdict() == Verdict.VALID;

        if (options.keep() != RunOptions.Keep.NOTHING && !(valid && options.keep() == RunOptions.Keep.FAILURES)) {
            Files.writeString(folder.replay(), transcript.toYaml(scenario, options.seed()));
            EdnWriter.write(history, folder.edn());
            Reports.write(folder, history, result);
        }
        if (valid && options.keep() != RunOptions.Keep.DATA) {
            plan.nodes().forEach(node -> Folders.delete(folder.data(node)));
        }
    }

    /** Ends every process. It is all that is needed after a failure, and does nothing after {@link #finish}. */
    @Override
    public void close() {
        if (clients != null) {
            clients.close();
        }
        recorder.end();
        cluster.close();
    }
}
