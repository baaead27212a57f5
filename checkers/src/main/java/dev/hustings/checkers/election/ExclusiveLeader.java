package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.cluster.Role;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code exclusive-leader}: no two running, unpaused nodes both lead for longer than the grace. */
final class ExclusiveLeader extends Judge {
    private record Pair(@Nullable String group, Role earlier, Role later) {}

    /** From this time on, the slower of two leaders lives at this speed: 0 while it is paused. */
    private record Pace(long from, double speed) {}

    private final long grace;
    private final Map<Pair, List<Pace>> overlaps = new LinkedHashMap<>();
    private final Set<Pair> reported = new HashSet<>();
    private final Set<@Nullable String> groups = new HashSet<>();
    private long longest;

    ExclusiveLeader(Run run) {
        super("exclusive-leader", run);
        Duration stated = run.header.checks().grace();
        grace = stated == null ? run.timeout : stated.toNanos();
    }

    @Override
    @Nullable
    String lacks() {
        if (!run.observes(Observation.Kind.LEADER)) {
            return NEEDS_LEADER;
        }
        return run.observes(Observation.Kind.FOLLOWER) || run.subject.restartOnExit() || isForced(true)
                ? null
                : "A leader cannot be seen to step down: a `follower` pattern turns this on";
    }

    @Override
    @Nullable
    String offByDefault() {
        return run.subject.terms()
                ? "Leaders of different terms may overlap: `checks: { exclusive-leader: true }` forbids it"
                : null;
    }

    @Override
    void accept(Event event) {
        if (event instanceof Observation seen && run.state.isSubject(seen.node())) {
            groups.add(seen.group());
            review(seen.group(), seen.time());
        }
    }

    @Override
    void changed(long now) {
        groups.forEach(group -> review(group, now));
    }

    private void review(@Nullable String group, long now) {
        Set<Pair> pairs = new HashSet<>();
        List<Role> claims = run.state.claims(group);
        for (int i = 0; i < claims.size(); i++) {
            for (Role other : claims.subList(0, i)) {
                Role one = claims.get(i);
                Pair pair = one.since() < other.since() ? new Pair(group, one, other) : new Pair(group, other, one);
                pairs.add(pair);
                List<Pace> paces = overlaps.computeIfAbsent(pair, unused -> new ArrayList<>());
                double speed = Math.min(speed(one.node()), speed(other.node()));
                if (paces.isEmpty() || paces.get(paces.size() - 1).speed() != speed) {
                    paces.add(new Pace(now, speed));
                }
            }
        }
        overlaps.keySet().removeIf(pair -> Objects.equals(pair.group(), group) && !pairs.contains(pair));
    }

    /** A node on a slow clock takes that much longer to notice that its lease is gone. */
    private double speed(String node) {
        return run.state.isPaused(node) ? 0 : Math.min(1, run.state.rate(node));
    }

    @Override
    void advance(long now) {
        overlaps.forEach((pair, paces) -> {
            long length = length(paces, now);
            longest = Math.max(longest, Math.min(length, grace));
            if (length <= grace) {
                reported.remove(pair);
            } else if (!isSuspicious() && reported.add(pair)) {
                suspect(
                        now,
                        () -> length(paces, now) > grace,
                        violation(pair, paces.get(0).from(), now));
            }
        });
    }

    private long length(List<Pace> paces, long now) {
        double length = 0;
        for (int i = 0; i < paces.size(); i++) {
            long to = i + 1 < paces.size() ? Math.min(now, paces.get(i + 1).from()) : now;
            length += paces.get(i).speed() * run.clock.between(paces.get(i).from(), to);
        }
        return (long) length;
    }

    private CheckResult violation(Pair pair, long from, long to) {
        List<String> nodes = List.of(pair.earlier().node(), pair.later().node());
        String summary = "%s both led%s from %s to %s, for longer than the grace of %s"
                .formatted(
                        Phrases.list(nodes),
                        Phrases.inGroup(pair.group()),
                        Phrases.seconds(from),
                        Phrases.seconds(to),
                        Phrases.seconds(grace));
        return result(
                Verdict.INVALID,
                summary,
                List.of(
                        new Evidence(from, to, nodes, "Two leaders at once" + Phrases.inGroup(pair.group())),
                        claimed(pair.later()),
                        claimed(pair.earlier())));
    }

    private static Evidence claimed(Role claim) {
        return new Evidence(claim.since(), claim.since(), List.of(claim.node()), claim.node() + " took the lead");
    }

    /** Whether two nodes lead now, and it is too early to say whether for too long. */
    boolean isPending(long now) {
        return isSuspicious()
                || overlaps.entrySet().stream().anyMatch(overlap -> {
                    Pace pace = overlap.getValue().get(overlap.getValue().size() - 1);
                    return pace.speed() > 0
                            && !reported.contains(overlap.getKey())
                            && !run.isOutOfPatience(pace.from() + grace, now);
                });
    }

    @Override
    CheckResult conclude() {
        return validIfLeadersSeen(
                longest == 0
                        ? "No two running nodes led at once"
                        : "Two nodes led at once for at most %s, within the grace of %s"
                                .formatted(Phrases.seconds(longest), Phrases.seconds(grace)));
    }
}
