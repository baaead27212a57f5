package dev.hustings.node.sim;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Reply;
import dev.hustings.node.raft.Request;
import dev.hustings.node.raft.Role;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A simulation, watched from outside for what Raft must never do. */
final class Trial implements Listener {
    enum Violation {
        TWO_LEADERS,
        TWO_VOTES,
        NO_LEADER,
        NOT_LINEARIZABLE
    }

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    final Simulation simulation;
    final Network network;
    final Registers registers;
    final StringBuilder log = new StringBuilder();

    private final Map<Long, String> leaders = new HashMap<>();
    private final Map<String, String> votes = new HashMap<>();
    private final Set<Violation> violations = EnumSet.noneOf(Violation.class);
    private int written;

    Trial(long seed, int size, Options options, Bug bug) {
        simulation = new Simulation(seed, size, options, bug);
        network = simulation.network();
        registers = new Registers(simulation::nowNanos);
        simulation.listen(this);
        // Real processes do not start in the same microsecond.
        nodes().forEach(SimulatedNode::kill);
        for (SimulatedNode node : nodes()) {
            node.start();
            run(10);
        }
    }

    List<SimulatedNode> nodes() {
        return simulation.nodes();
    }

    List<SimulatedNode> others(SimulatedNode... these) {
        return nodes().stream().filter(node -> !List.of(these).contains(node)).toList();
    }

    void run(long millis) {
        simulation.runFor(Duration.ofMillis(millis));
    }

    /** Waits for a leader of a term after this one. If none comes, that is a violation, and any node is returned. */
    SimulatedNode leaderAfter(long term) {
        if (!simulation.runUntil(
                () -> simulation.leader().filter(node -> node.term() > term).isPresent(), PATIENCE)) {
            violations.add(Violation.NO_LEADER);
        }
        return simulation.leader().orElse(nodes().get(0));
    }

    /** Waits for a leader, and until all that can hear it have. */
    SimulatedNode settledLeader() {
        leaderAfter(0);
        run(1000);
        return leaderAfter(0);
    }

    void isolate(SimulatedNode... cut) {
        List<String> ids = List.of(cut).stream().map(SimulatedNode::id).toList();
        network.connect((from, to) -> !ids.contains(from) && !ids.contains(to));
    }

    String uniqueValue() {
        return Integer.toString(++written);
    }

    void put(SimulatedNode node, String key) {
        submit(node, new Request.Put(key, uniqueValue()), reply -> {});
        run(20);
    }

    void get(SimulatedNode node, String key) {
        submit(node, new Request.Get(key), reply -> {});
        run(20);
    }

    void submit(SimulatedNode node, Request request, Consumer<Reply> client) {
        node.submit(request, registers.invoke(request).andThen(client));
    }

    int termsWithLeader() {
        return leaders.size();
    }

    Set<Violation> violations() {
        if (!registers.areLinearizable()) {
            violations.add(Violation.NOT_LINEARIZABLE);
        }
        return violations;
    }

    @Override
    public void became(String node, Role role, long term) {
        log.append(simulation.nowNanos()).append(node).append(role).append(term).append('\n');
        if (role == Role.LEADER && !leaders.computeIfAbsent(term, first -> node).equals(node)) {
            violations.add(Violation.TWO_LEADERS);
        }
    }

    @Override
    public void voted(String node, String candidate, long term) {
        if (!votes.computeIfAbsent(node + "@" + term, first -> candidate).equals(candidate)) {
            violations.add(Violation.TWO_VOTES);
        }
    }
}
