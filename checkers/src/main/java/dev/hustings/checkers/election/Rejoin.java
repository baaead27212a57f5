package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.checkers.cluster.Role;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Event.Probe;
import dev.hustings.history.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code rejoin}: after the final heal, every node shows that it is a member. A node's silence counts against it only
 * where the run has shown that members of this system do not stay silent.
 */
final class Rejoin extends Judge {
    private static final long LONGEST_START = Duration.ofSeconds(30).toNanos();

    private enum Status {
        JOINED,
        /** It was a member of the current term, but has not been heard from since the heal. */
        PRESUMED,
        STARTING,
        ABSENT,
        UNSEEN,
        EXCUSED
    }

    private final Set<String> answering = new HashSet<>();
    private final Map<String, Integer> refusals = new HashMap<>();
    private final Map<String, Observation> lastRoles = new HashMap<>();
    private long healedAt = ClusterState.NEVER;
    private long servingSince = ClusterState.NEVER;
    private @Nullable Role leader;
    private boolean followersAnswer;
    private boolean logsStepDowns;
    private boolean logsEachTerm;
    private @Nullable CheckResult outcome;
    private boolean isOverdue;

    Rejoin(Run run) {
        super("rejoin", run);
    }

    @Override
    @Nullable
    String lacks() {
        return run.subject.client() || rolesTell()
                ? null
                : "Membership cannot be seen: a `client`, or a `follower` pattern with terms, turns this on";
    }

    private boolean rolesTell() {
        return run.subject.terms()
                && run.observes(Observation.Kind.FOLLOWER)
                && run.header.services().isEmpty()
                && !run.isSharded();
    }

    @Override
    void accept(Event event) {
        if (event instanceof Mark mark && mark.turn() == Mark.Turn.HEALED) {
            healedAt = Math.min(healedAt, mark.time());
        } else if (event instanceof Observation seen && run.state.isSubject(seen.node())) {
            learn(seen);
            changed(seen.time());
        } else if (event instanceof Probe probe && probe.outcome() == Probe.Outcome.REDIRECTED) {
            followersAnswer = true;
            if (probe.invokedAt() >= healedAt) {
                answering.add(probe.node());
            }
        } else if (event instanceof Probe probe
                && probe.outcome() == Probe.Outcome.FAILED
                && probe.invokedAt() >= servingSince) {
            refusals.merge(probe.node(), 1, Integer::sum);
        }
    }

    private void learn(Observation seen) {
        if (seen.kind() == Observation.Kind.VOTE) {
            return;
        }
        Observation last = lastRoles.put(seen.node(), seen);
        if (last != null && last.incarnation() == seen.incarnation() && seen.kind() == Observation.Kind.FOLLOWER) {
            boolean followed = last.kind() == Observation.Kind.FOLLOWER;
            logsStepDowns = true;
            logsEachTerm |= followed && last.term() != null && seen.term() != null && seen.term() > last.term();
        }
    }

    @Override
    void changed(long now) {
        leader = run.state.effectiveClaim(null).orElse(null);
    }

    @Override
    void answered(Answer answer) {
        if (answer.invokedAt() < healedAt) {
            return;
        }
        answering.add(answer.node());
        if (answer.write()) {
            servingSince = Math.min(servingSince, answer.time());
        }
        followersAnswer |= leader != null
                && leader.since() <= answer.invokedAt()
                && answering.contains(leader.node())
                && run.state.isSubject(answer.node())
                && !answer.node().equals(leader.node())
                && answer.write();
    }

    private Status status(String node) {
        if (answering.contains(node)) {
            return Status.JOINED;
        }
        if (!run.state.isSound(node) || !run.state.isRunning(node)) {
            return Status.EXCUSED;
        }
        if (!run.state.isReady(node)) {
            return Status.STARTING;
        }
        Role role = rolesTell() ? run.state.role(node, null).orElse(null) : null;
        boolean inStep = role != null
                && leader != null
                && role.kind() != Observation.Kind.CANDIDATE
                && Objects.equals(role.term(), leader.term());
        if (role != null && inStep && (!run.subject.client() || (role.since() >= healedAt && !role.first()))) {
            return Status.JOINED;
        }
        if (followersAnswer) {
            return refusals.getOrDefault(node, 0) >= Progress.FAILURES ? Status.ABSENT : Status.UNSEEN;
        }
        if (inStep) {
            return Status.PRESUMED;
        }
        boolean wouldHaveSaid =
                role != null && (role.kind() == Observation.Kind.FOLLOWER ? logsEachTerm : logsStepDowns);
        return wouldHaveSaid ? Status.ABSENT : Status.UNSEEN;
    }

    @Override
    void advance(long now) {
        if (outcome != null || now < healedAt) {
            return;
        }
        Map<Status, List<String>> nodes = new EnumMap<>(Status.class);
        for (String node : run.subject.nodes()) {
            nodes.computeIfAbsent(status(node), unused -> new ArrayList<>()).add(node);
        }
        Stretch stretch = run.stretch();
        long from = stretch == null ? healedAt : stretch.countsFrom(healedAt);
        if (nodes.containsKey(Status.STARTING)) {
            if (now - healedAt > LONGEST_START && run.isOutOfPatience(healedAt, now)) {
                outcome = result(
                        Verdict.UNKNOWN,
                        Phrases.list(nodes.get(Status.STARTING)) + " never became ready after the final heal");
            }
        } else if (!nodes.containsKey(Status.ABSENT) && hasHeardEnough(nodes.keySet(), from, now)) {
            outcome = tally(nodes, now);
        } else if (nodes.containsKey(Status.ABSENT) && stretch != null && isWorking(now) && isLate(from, now)) {
            accuse(nodes.get(Status.ABSENT), from, now);
        } else if (!isSuspicious() && run.isOutOfPatience(from, now)) {
            outcome = result(Verdict.UNKNOWN, "After the final heal, there was no calm, working cluster to rejoin");
        } else {
            isOverdue = false;
        }
    }

    private boolean hasHeardEnough(Set<Status> statuses, long from, long now) {
        if (!statuses.contains(Status.UNSEEN) && !statuses.contains(Status.PRESUMED)) {
            return true;
        }
        if (followersAnswer) {
            return isWorking(now) && isLate(from, now);
        }
        // Followers that show themselves at all will have done so once they have had the time to find the leader.
        long ledSince = run.subject.client() ? servingSince : leader == null ? ClusterState.NEVER : leader.since();
        return run.credit.exceeds(
                Math.max(from, ledSince), now, run.subject.reconnect().toNanos() + 2 * run.timeout);
    }

    private boolean isWorking(long now) {
        boolean led = leader != null && run.hasLasted(Math.max(leader.since(), healedAt), now);
        return run.subject.client() ? run.hasLasted(servingSince, now) : led;
    }

    private boolean isLate(long from, long now) {
        return run.clock.exceeds(from, now, run.deadline);
    }

    private void accuse(List<String> absent, long from, long now) {
        if (isOverdue) {
            return;
        }
        isOverdue = true;
        List<Evidence> evidence = new ArrayList<>();
        for (String node : absent) {
            String role = run.state
                    .role(node, null)
                    .map(last -> ", last seen as " + Names.of(last.kind()) + Phrases.inTerm(last.term()))
                    .orElse("");
            String refused =
                    refusals.containsKey(node) ? ", and failed " + Phrases.count(refusals.get(node), "write") : "";
            evidence.add(new Evidence(healedAt, now, List.of(node), node + " stayed out" + role + refused));
        }
        String summary = "%s showed no sign of membership from the final heal at %s to %s%s"
                .formatted(
                        Phrases.list(absent),
                        Phrases.seconds(healedAt),
                        Phrases.seconds(now),
                        leader == null ? "" : ", while " + leader.node() + " led" + Phrases.inTerm(leader.term()));
        suspect(now, () -> isLate(from, now), unlessCommanded(summary, evidence));
    }

    private CheckResult tally(Map<Status, List<String>> nodes, long now) {
        if (nodes.containsKey(Status.UNSEEN)) {
            return result(
                    Verdict.SKIPPED,
                    "Membership cannot be seen for %s: followers neither answer a client nor log each new term"
                            .formatted(Phrases.list(nodes.get(Status.UNSEEN))));
        }
        List<String> excused = nodes.getOrDefault(Status.EXCUSED, List.of());
        if (excused.size() == run.subject.nodes().size()) {
            return result(Verdict.SKIPPED, "Every node was down or had a damaged disk");
        }
        return result(
                Verdict.VALID,
                "Every node%s was a member within %s of the final heal"
                        .formatted(
                                excused.isEmpty()
                                        ? ""
                                        : " but " + Phrases.list(excused) + " (down, or with a damaged disk)",
                                Phrases.seconds(now - healedAt)));
    }

    boolean isDone() {
        return !isSuspicious() && (outcome != null || isOverdue);
    }

    @Override
    CheckResult conclude() {
        if (outcome != null) {
            return outcome;
        }
        return result(
                Verdict.UNKNOWN,
                run.has(Mark.Turn.HEALED)
                        ? "The run ended before every node had rejoined or the deadline had come"
                        : "The run ended before the final heal");
    }
}
