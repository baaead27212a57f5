package dev.hustings.harness.script;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.checkers.election.Monitor;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.record.NodeLogs;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.SystemInfo;
import dev.hustings.nemesis.Trigger;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Waits for triggers, and remembers how far the script has seen. */
final class Waits {
    private final Recorder recorder;
    private final NodeLogs logs;
    /** The first event, and the first log line, that count for the next wait. */
    private int event;

    private long line;
    /** The first event in which a claim to lead is news to the script. */
    private int reign;
    /** The first event after the last step was done. */
    private int afterStep;

    private SystemInfo system;

    Waits(Recorder recorder, NodeLogs logs) {
        this.recorder = recorder;
        this.logs = logs;
        this.system = recorder.header().subject();
        this.reign = size();
    }

    private int size() {
        return recorder.locked(() -> recorder.events().size());
    }

    /** A step is about to change the cluster: only what follows can be its consequence. */
    void stepBegins() {
        event = size();
        line = logs.count();
    }

    /** A round of faults begins: whoever was elected before it is no news. */
    void roundBegins() {
        reign = size();
    }

    void stepDone() {
        afterStep = size();
    }

    /** The script has learnt who leads this system, whose elections its triggers now mean. */
    void sawLeader(SystemInfo of) {
        system = of;
        reign = size();
    }

    /** The node that did it, or empty if none did in time. */
    Optional<String> await(Trigger trigger, @Nullable String node, @Nullable String pattern, Duration limit) {
        return switch (trigger) {
            case LEADER -> {
                SystemInfo of = recorder.header().systems().stream()
                        .filter(each -> each.nodes().contains(String.valueOf(node)))
                        .findFirst()
                        .orElse(recorder.header().subject());
                yield recorder.await(
                        limit,
                        () -> recorder.state(state -> state.leader(of.name()))
                                .filter(leader -> node == null || node.equals(leader))
                                .map(leader -> {
                                    sawLeader(of);
                                    return leader;
                                }));
            }
            case NEW_LEADER -> {
                Optional<String> leader = scan(reign, limit, seen -> role(seen, Kind.LEADER, node));
                reign = leader.isPresent() ? event : reign;
                yield leader;
            }
            case CANDIDATE -> scan(event, limit, seen -> role(seen, Kind.CANDIDATE, node));
            case FOLLOWER -> scan(event, limit, seen -> role(seen, Kind.FOLLOWER, node));
            case VOTE -> scan(event, limit, seen -> role(seen, Kind.VOTE, node));
            case READ, WRITE -> operation(trigger == Trigger.READ, node, limit);
            case LOG -> log(Pattern.compile(Objects.requireNonNull(pattern)), node, limit);
            case SETTLED -> settle(limit);
        };
    }

    private Optional<String> role(Event seen, Kind kind, @Nullable String node) {
        return seen instanceof Event.Observation o
                        && o.kind() == kind
                        && !o.node().equals(o.candidate())
                        && (node == null ? system.nodes().contains(o.node()) : node.equals(o.node()))
                ? Optional.of(o.node())
                : Optional.empty();
    }

    private Optional<String> operation(boolean read, @Nullable String node, Duration limit) {
        int from = Math.max(event, afterStep);
        long since = recorder.locked(
                () -> from == 0 ? 0 : recorder.events().get(from - 1).time());
        Set<Integer> begun = new HashSet<>();
        return scan(from, limit, seen -> {
            String done = null;
            if (seen instanceof Event.Op op && op.f().equals(Operation.READ) == read) {
                if (op.type() == Event.Op.Type.INVOKE) {
                    begun.add(op.process());
                } else if (op.type() == Event.Op.Type.OK && begun.contains(op.process())) {
                    done = op.node();
                }
            } else if (seen instanceof Event.Probe probe
                    && !read
                    && !recorder.header().workload()) {
                done = probe.outcome() == Event.Probe.Outcome.OK && probe.invokedAt() >= since ? probe.node() : null;
            }
            return Optional.ofNullable(done).filter(at -> node == null || node.equals(at));
        });
    }

    /** Finds the first event from an index on that the test accepts. The next wait then counts from just after it. */
    private Optional<String> scan(int from, Duration limit, Function<Event, Optional<String>> test) {
        int[] next = {from};
        return recorder.await(limit, () -> {
            List<Event> events = recorder.events();
            while (next[0] < events.size()) {
                Optional<String> node = test.apply(events.get(next[0]++));
                if (node.isPresent()) {
                    event = next[0];
                    return node;
                }
            }
            return Optional.empty();
        });
    }

    private Optional<String> log(Pattern pattern, @Nullable String node, Duration limit) {
        return recorder.await(limit, () -> {
            for (NodeLogs.Line each : logs.since(line)) {
                line = each.number() + 1;
                if ((node == null || node.equals(each.node()))
                        && pattern.matcher(each.text()).find()) {
                    return Optional.of(each.node());
                }
            }
            return Optional.empty();
        });
    }

    /** Gives the leader, or no node's name if there is none. */
    private Optional<String> settle(Duration limit) {
        SystemInfo subject = recorder.header().subject();
        boolean judged = recorder.awaitTrue(
                limit, () -> recorder.monitor(monitor -> monitor.outlook(recorder.now()) != Monitor.Outlook.PENDING));
        // A node that comes back with a higher term is about to depose the leader, and the script should not race it.
        if (subject.terms() && subject.observes().contains(Kind.FOLLOWER)) {
            recorder.awaitTrue(
                    subject.electionTimeout().multipliedBy(3),
                    () -> recorder.monitor(monitor -> monitor.outlook(recorder.now()) == Monitor.Outlook.FAILED
                            || isAgreed(monitor.state(), subject)));
        }
        Optional<String> leader = recorder.state(ClusterState::leader);
        return judged ? Optional.of(leader.orElse("")) : Optional.empty();
    }

    private static boolean isAgreed(ClusterState state, SystemInfo subject) {
        return !state.isCalm()
                || state.effectiveLeader()
                        .filter(leader -> subject.nodes().stream()
                                .filter(node ->
                                        !node.equals(leader) && state.isLive(node) && state.linked(node, leader))
                                .allMatch(node -> state.role(node).orElse(Kind.FOLLOWER) == Kind.FOLLOWER))
                        .isPresent();
    }
}
