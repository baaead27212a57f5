package dev.hustings.harness.probe;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.HttpTemplates;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.load.Clients;
import dev.hustings.harness.record.Recorder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;

/** Does each kind of operation once, on a cluster without faults, where the right answers are known. */
final class ClientTrial {
    private static final long KEY = 0;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(200);

    private final LiveCluster cluster;
    private final List<Finding> findings = new ArrayList<>();
    private boolean wrote;

    private ClientTrial(LiveCluster cluster) {
        this.cluster = cluster;
    }

    static ClientTrial of(LiveCluster cluster) {
        var trial = new ClientTrial(cluster);
        ClientFactory factory = cluster.plan().subject().client();
        if (factory == null || !factory.supports(Operation.WRITE)) {
            trial.findings.add(Finding.note(
                    "client",
                    factory == null ? "There is none, so only elections are checked" : "Not tried: it has no write",
                    List.of(),
                    null));
            return trial;
        }
        try (var clients = new Clients(cluster, factory, null, new Random(0))) {
            trial.write(clients, factory);
        }
        return trial;
    }

    List<Finding> findings() {
        return findings;
    }

    boolean wrote() {
        return wrote;
    }

    private void write(Clients clients, ClientFactory factory) {
        Recorder recorder = cluster.recorder();
        long deadline =
                recorder.now() + recorder.monitor(monitor -> monitor.deadline()).toNanos();
        Map<String, Outcome> answers = new LinkedHashMap<>();
        do {
            for (String node : cluster.plan().subject().info().nodes()) {
                answers.put(node, call(clients, node, new Operation(Operation.WRITE, KEY, 1L)));
                if (answers.get(node) instanceof Outcome.Ok) {
                    wrote = true;
                    findings.add(Finding.ok("client.write", "A write of 1 succeeded", show(answers)));
                    readBack(clients, factory, node);
                    return;
                }
            }
        } while (!recorder.awaitTrue(BETWEEN_ROUNDS, () -> recorder.now() > deadline));
        findings.add(failed(answers));
    }

    private Finding failed(Map<String, Outcome> answers) {
        var ports = new TreeSet<Integer>();
        answers.keySet().forEach(node -> ports.addAll(cluster.processes().ports(node)));
        boolean unreachable = answers.values().stream()
                .allMatch(answer -> answer instanceof Outcome.Refused refused
                        && refused.reason().matches("(?is).*connect.*"));
        return unreachable
                ? Finding.problem(
                        "client.port",
                        "The client cannot connect. The nodes listen on " + Seen.describe(ports),
                        show(answers),
                        ports.isEmpty() ? Starts.BIND : "Set the client's `port` to " + Seen.describe(ports) + ".")
                : Finding.problem(
                        "client.write",
                        "No node took a write",
                        show(answers),
                        "If there is a leader, correct the request, or the client's `port`: the nodes listen on "
                                + Seen.describe(ports) + ".");
    }

    private void readBack(Clients clients, ClientFactory factory, String node) {
        Outcome read = call(clients, node, new Operation(Operation.READ, KEY, null));
        List<String> got = show(Map.of(node, read));
        findings.add(
                read instanceof Outcome.Ok ok && Objects.equals(ok.value(), 1L)
                        ? Finding.ok("client.read", "A read returned it", got)
                        : Finding.problem(
                                "client.read",
                                "A read did not return the 1 that was written",
                                got,
                                "Correct the request, or give a `value` pattern that finds the value in the answer."));
        if (factory.supports(Operation.CAS)) {
            Outcome wrong = call(clients, node, Operation.cas(KEY, 2L, 3L));
            Outcome right = call(clients, node, Operation.cas(KEY, 1L, 4L));
            List<String> both = List.of(node + ": from 2: " + show(wrong), node + ": from 1: " + show(right));
            boolean declined = wrong instanceof Outcome.Failed
                    || (wrong instanceof Outcome.Unknown unknown
                            && unknown.reason().startsWith(HttpTemplates.NO_MATCH));
            findings.add(
                    declined && right instanceof Outcome.Ok
                            ? Finding.ok("client.cas", "It failed from another value, and succeeded from 1", both)
                            : Finding.problem(
                                    "client.cas",
                                    "It must fail from another value, and succeed from 1",
                                    both,
                                    "Correct the request, and list under `mismatch` the status for another value."));
        }
    }

    private static Outcome call(Clients clients, String node, Operation operation) {
        return clients.await(clients.call(node, operation, TIMEOUT)).outcome();
    }

    private static List<String> show(Map<String, Outcome> answers) {
        return answers.entrySet().stream()
                .map(answer -> answer.getKey() + ": " + show(answer.getValue()))
                .toList();
    }

    private static String show(Outcome outcome) {
        if (outcome instanceof Outcome.Ok ok) {
            return ok.value() == null ? "ok" : "ok, " + ok.value();
        } else if (outcome instanceof Outcome.Failed failed) {
            return "failed, " + failed.reason();
        } else if (outcome instanceof Outcome.Refused refused) {
            return "refused, " + refused.reason();
        } else if (outcome instanceof Outcome.Redirected redirected) {
            return "redirected to " + redirected.leader();
        }
        return "unknown, " + ((Outcome.Unknown) outcome).reason();
    }
}
