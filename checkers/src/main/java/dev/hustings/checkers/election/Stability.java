package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.checkers.cluster.Role;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.SystemInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code leader-stability}: a node that a fault set apart does not unseat a leader that has a steady majority without
 * it. A leader that stalls by itself is rightly replaced, so the leader must be shown to have been well.
 */
final class Stability extends Judge {
    /** A node stood against a leader, which at that time was or was not serving writes without a break. */
    private record Challenge(Observation stood, Role leader, boolean serving) {}

    private record Seat(String node, @Nullable String group) {}

    private final Map<Seat, Long> terms = new HashMap<>();
    private final Map<@Nullable String, List<Challenge>> challenges = new HashMap<>();

    /** When each node had last been in touch with every running peer for a timeout, as of the latest change. */
    private final Map<String, Long> inTouchUntil = new HashMap<>();

    /** Since when it has been in touch with them all, as things stand. */
    private final Map<String, Long> inTouchFrom = new HashMap<>();

    private long servingSince;
    private long lastWrite = Long.MIN_VALUE / 2;

    Stability(Run run) {
        super("leader-stability", run);
    }

    @Override
    @Nullable
    String lacks() {
        if (!run.header.services().isEmpty()) {
            return "Contenders for a lease do not stand for election";
        }
        return run.subject.terms() && run.observes(Observation.Kind.LEADER) && run.observes(Observation.Kind.CANDIDATE)
                ? null
                : "Challenges cannot be seen: `leader` and `candidate` patterns with terms turn this on";
    }

    @Override
    @Nullable
    String offByDefault() {
        return run.subject.toleratesPartialPartitions()
                ? null
                : "Plain Raft lets any node unseat a leader: the features pre-vote and check-quorum turn this on";
    }

    @Override
    void answered(Answer answer) {
        if (answer.write()) {
            if (!isServing(answer.time())) {
                servingSince = answer.time();
            }
            lastWrite = answer.time();
        }
    }

    /** A gap this short cannot have let a follower's timer run out. */
    private boolean isServing(long now) {
        return now - lastWrite <= run.timeout / 3;
    }

    @Override
    void changed(long now) {
        for (String node : run.subject.nodes()) {
            inTouchUntil.put(node, lastInTouch(node, now));
            inTouchFrom.put(
                    node,
                    run.subject.nodes().stream()
                            .filter(peer -> peer.equals(node) || run.state.isRunning(peer))
                            .mapToLong(peer -> run.state.steadySince(node, peer))
                            .max()
                            .orElseThrow());
        }
        challenges.values().forEach(open -> open.removeIf(challenge -> !isGroundless(challenge)));
    }

    private long lastInTouch(String node, long now) {
        return inTouchFrom.getOrDefault(node, ClusterState.NEVER) <= now - run.timeout
                ? now
                : inTouchUntil.getOrDefault(node, -1L);
    }

    @Override
    void accept(Event event) {
        if (!(event instanceof Observation seen) || !run.state.isSubject(seen.node()) || !run.has(Mark.Turn.BEGAN)) {
            return;
        }
        List<Challenge> open = challenges.computeIfAbsent(seen.group(), unused -> new ArrayList<>());
        for (Challenge challenge : open) {
            if (unseats(seen, challenge.leader())) {
                judge(challenge, seen);
            }
        }
        open.removeIf(challenge -> unseats(seen, challenge.leader()));
        if (seen.kind() == Observation.Kind.CANDIDATE && seen.term() != null) {
            Long before = terms.put(new Seat(seen.node(), seen.group()), seen.term());
            if (before == null || seen.term() > before) {
                run.state.claims(seen.group()).forEach(leader -> challenge(seen, leader, open));
            }
        }
    }

    private void challenge(Observation stood, Role leader, List<Challenge> open) {
        long now = stood.time();
        Challenge challenge =
                new Challenge(stood, leader, !run.isSharded() && isServing(now) && run.hasLasted(servingSince, now));
        boolean setApart = !run.hasLasted(run.state.steadySince(leader.node(), stood.node()), now);
        boolean superseded = run.state.claims(stood.group()).stream().anyMatch(other -> other.isAheadOf(leader));
        boolean known = open.stream()
                .anyMatch(other ->
                        other.stood().node().equals(stood.node()) && (other.serving() || !challenge.serving()));
        if (isHigher(stood, leader) && setApart && !superseded && !known && isGroundless(challenge)) {
            // Pre-votes that were granted before the leader had its majority may have been held up until now.
            boolean mayHoldOldPreVotes = run.subject.features().contains(SystemInfo.Feature.PRE_VOTE)
                    && lastInTouch(stood.node(), now) - run.timeout < majoritySince(challenge);
            if (!mayHoldOldPreVotes) {
                open.add(challenge);
            }
        }
    }

    private boolean isGroundless(Challenge challenge) {
        return run.hasLasted(majoritySince(challenge), challenge.stood().time());
    }

    /** Since when the leader has had one and the same steady majority without the challenger. */
    private long majoritySince(Challenge challenge) {
        Role leader = challenge.leader();
        String group = challenge.stood().group();
        // A group's members, and so its majority, are known only if every node has spoken for it.
        if (group != null
                && run.subject.nodes().stream()
                        .anyMatch(node -> run.state.role(node, group).isEmpty())) {
            return ClusterState.NEVER;
        }
        long steady = run.subject.nodes().stream()
                .filter(peer -> !peer.equals(challenge.stood().node()) && run.state.isSound(peer))
                .mapToLong(peer -> run.state.steadySince(leader.node(), peer))
                .sorted()
                .skip(run.subject.majority() - 1L)
                .findFirst()
                .orElse(ClusterState.NEVER);
        return steady == ClusterState.NEVER
                ? steady
                : Math.max(leader.since(), steady + run.subject.reconnect().toNanos());
    }

    private static boolean isHigher(Observation seen, Role leader) {
        return seen.term() != null && leader.term() != null && seen.term() > leader.term();
    }

    private static boolean unseats(Observation seen, Role leader) {
        return seen.node().equals(leader.node())
                ? isHigher(seen, leader) || seen.kind() == Observation.Kind.FOLLOWER
                : isHigher(seen, leader) && seen.kind() == Observation.Kind.LEADER;
    }

    private void judge(Challenge challenge, Observation fall) {
        Observation stood = challenge.stood();
        Role leader = challenge.leader();
        long since = majoritySince(challenge);
        String summary =
                "%s stood%s%s at %s although %s had led%s with a steady majority since %s, and unseated it at %s"
                        .formatted(
                                stood.node(),
                                Phrases.inTerm(stood.term()),
                                Phrases.inGroup(stood.group()),
                                Phrases.seconds(stood.time()),
                                leader.node(),
                                Phrases.inTerm(leader.term()),
                                Phrases.seconds(since),
                                Phrases.seconds(fall.time()));
        List<Evidence> evidence = List.of(
                Safety.quote(stood),
                Safety.quote(fall),
                new Evidence(since, fall.time(), List.of(leader.node()), "A steady majority without " + stood.node()));
        if (wasWell(challenge, fall.time())) {
            suspect(fall.time(), () -> wasWell(challenge, fall.time()), unlessCommanded(summary, evidence));
        }
    }

    /** It was serving when challenged, or its followers stayed with it for two timeouts more. */
    private boolean wasWell(Challenge challenge, long fellAt) {
        long stoodAt = challenge.stood().time();
        return run.hasLasted(stoodAt - 2 * run.timeout, stoodAt)
                && (challenge.serving() || run.hasLasted(stoodAt, fellAt));
    }

    @Override
    CheckResult conclude() {
        return validIfLeadersSeen("No leader with a steady majority was unseated by a node outside it");
    }
}
