package dev.hustings.harness.load;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.client.Workload;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.history.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Everything that sends operations to one run's system. */
public final class Clients implements AutoCloseable {
    private final Recorder recorder;
    private final Plan plan;
    private final Sessions sessions;
    private final Ledger ledger;
    private final @Nullable Workload workload;
    private final List<Session> workers = new ArrayList<>();
    /** By node, the sessions that single calls have opened and that are now free. */
    private final Map<String, Queue<Caller>> idle = new ConcurrentHashMap<>();

    private record Caller(BlockingQueue<Session.Request> inbox, Session session) {}

    /** The result of one call, as the history has it. */
    public record Result(Event.Op.Type type, Outcome outcome) {}

    /** Starts the probe, and the workload if there is one. */
    public Clients(LiveCluster cluster, ClientFactory factory, @Nullable Workload workload, Random random) {
        this.recorder = cluster.recorder();
        this.plan = cluster.plan();
        this.sessions = new Sessions(cluster, factory);
        this.ledger = new Ledger(recorder);
        this.workload = workload;
        List<String> nodes = plan.subject().info().nodes();
        var prober = new Prober(recorder, workload != null ? workload::probe : Operation::probe, cluster::allowsWrites);
        nodes.forEach(node -> sessions.open("probe", node, prober.of(node)));
        if (workload != null) {
            Plan.Load load = plan.load();
            var team = new Worker.Team(
                    workload, new Worker.Pace(load.rate()), load.timeout(), ledger, recorder, cluster::allowsWrites);
            for (int i = 0; i < load.clients(); i++) {
                // A writer can be stuck on a deposed leader, so every second round of clients only reads.
                boolean readOnly = i / nodes.size() % 2 == 1;
                String node = nodes.get(i % nodes.size());
                workers.add(
                        sessions.open("client", node, new Worker(team, node, readOnly, new Random(random.nextLong()))));
            }
        }
    }

    /** Begins one operation, on a connection that an earlier call left open if there is one. It always completes. */
    public CompletableFuture<Result> call(String node, Operation operation, @Nullable Duration timeout) {
        Queue<Caller> free = idle.computeIfAbsent(node, key -> new ConcurrentLinkedQueue<>());
        Caller caller = Objects.requireNonNullElseGet(free.poll(), () -> {
            var inbox = new LinkedBlockingQueue<Session.Request>();
            return new Caller(inbox, sessions.open("call", node, inbox::take));
        });
        var result = new CompletableFuture<Result>();
        caller.inbox()
                .add(ledger.invoke(
                        ledger.newProcess(),
                        node,
                        operation,
                        timeout != null ? timeout : plan.load().timeout(),
                        outcome -> {
                            // A session whose client hung may be short of threads.
                            if (outcome instanceof Outcome.Unknown) {
                                sessions.close(caller.session());
                            } else {
                                free.add(caller);
                            }
                            result.complete(new Result(Ledger.type(operation, outcome), outcome));
                            recorder.wake();
                        }));

        return result;
    }

    /** Waits for a call. */
    public Result await(CompletableFuture<Result> call) {
        recorder.awaitTrue(Duration.ofDays(365), call::isDone);
        return call.join();
    }

    /** Stops the workload, and reads what survived through every node until one answers or the limit passes. */
    public void finish(Duration limit) {
        workers.forEach(Session::close);
        Operation read = workload == null ? null : workload.finalRead().orElse(null);
        long deadline = recorder.now() + limit.toNanos();
        while (read != null && recorder.now() < deadline) {
            List<CompletableFuture<Result>> reads = plan.subject().info().nodes().stream()
                    .map(node -> call(node, read, null))
                    .toList();
            if (reads.stream().map(this::await).toList().stream()
                    .anyMatch(result -> result.type() == Event.Op.Type.OK)) {
                return;
            }
            recorder.awaitTrue(Duration.ofMillis(100), () -> false);
        }
    }

    @Override
    public void close() {
        sessions.close();
    }
}
