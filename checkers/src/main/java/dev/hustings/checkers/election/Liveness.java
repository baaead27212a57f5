package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.cluster.Role;
import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code election-liveness}: no calm stretch outlasts the deadline without a lasting leader. */
final class Liveness extends Judge {
    /** There may be thousands of groups, so those that are quiet are looked at only this often. */
    private static final long SWEEP = Duration.ofMillis(20).toNanos();

    private final Watch whole = new Watch(null);
    private final List<Watch> unsharded = List.of(whole);
    private final Map<String, Watch> groups = new LinkedHashMap<>();
    private final Map<String, Set<String>> speakers = new HashMap<>();
    private long sweptAt;
    private int passed;
    private int recoveries;
    private long slowest;
    private boolean calmAfterHeal;
    private boolean passedAfterHeal;

    Liveness(Run run) {
        super("election-liveness", run);
    }

    @Override
    @Nullable
    String lacks() {
        return run.observes(Observation.Kind.LEADER) ? null : NEEDS_LEADER;
    }

    @Override
    @Nullable
    String caveat() {
        return run.noLeaderSeen();
    }

    /** A group's members are known only once every node has spoken for it. */
    private Collection<Watch> watches() {
        return run.isSharded() ? groups.values() : unsharded;
    }

    @Override
    void advance(long now) {
        if (!run.isSharded()) {
            whole.advance(now);
        } else if (now - sweptAt >= SWEEP) {
            sweptAt = now;
            groups.values().forEach(watch -> watch.advance(now));
        }
        if (!passedAfterHeal && run.has(Mark.Turn.HEALED) && run.stretch() != null) {
            calmAfterHeal = true;
            passedAfterHeal = outlook(now) == Outlook.PASSED;
        }
    }

    @Override
    void accept(Event event) {
        if (event instanceof Mark mark && mark.turn() == Mark.Turn.ENDED) {
            sweptAt = mark.time() - SWEEP; // a live run has been looked at between its events, and a stored one has not
            advance(mark.time());
        }
        if (!(event instanceof Observation seen) || !run.state.isSubject(seen.node())) {
            return;
        }
        String group = seen.group();
        if (group == null) {
            whole.follow(seen.time());
            return;
        }
        Set<String> nodes = speakers.computeIfAbsent(group, unused -> new HashSet<>());
        if (nodes.add(seen.node()) && nodes.size() == run.subject.nodes().size()) {
            Watch watch = new Watch(group);
            groups.put(group, watch);
            watch.changed(seen.time());
        } else if (groups.containsKey(group)) {
            groups.get(group).follow(seen.time());
        }
    }

    @Override
    void changed(long now) {
        watches().forEach(watch -> watch.changed(now));
    }

    @Override
    void answered(Answer answer) {
        if (answer.write() && !run.isSharded() && whole.stretch != null && answer.invokedAt() >= whole.openedAt) {
            whole.pass(answer.time(), answer.invokedAt());
        }
    }

    Outlook outlook(long now) {
        if (run.stretch() == null || watches().isEmpty()) {
            return Outlook.NOT_CALM;
        }
        Outlook outlook = Outlook.PASSED;
        for (Watch watch : watches()) {
            if (!watch.hasPassed && !watch.hasRunOut(now)) {
                return Outlook.PENDING;
            }
            outlook = watch.hasPassed ? outlook : Outlook.FAILED;
        }
        return outlook;
    }

    /** How many stretches passed that had lost their leader. */
    int recoveries() {
        return recoveries;
    }

    @Override
    CheckResult conclude() {
        int unjudged = speakers.size() - groups.size();
        if (run.noLeaderSeen() == null && watches().isEmpty()) {
            return result(Verdict.SKIPPED, "No group's members are known: that takes a role in it from every node");
        }
        if (run.noLeaderSeen() == null && passed == 0) {
            return result(
                    Verdict.UNKNOWN,
                    "The cluster was never calm for long enough to judge: that takes a live majority"
                            + " with no loss, and no delay above a twentieth of the election timeout");
        }
        if (run.noLeaderSeen() == null && calmAfterHeal && !passedAfterHeal) {
            return result(Verdict.UNKNOWN, "After the final heal, the run ended before a leader or the deadline came");
        }
        if (run.noLeaderSeen() == null
                && run.has(Mark.Turn.HEALED)
                && !calmAfterHeal
                && run.header.nodes().stream().allMatch(run.state::isSound)) {
            return result(
                    Verdict.UNKNOWN,
                    "After the final heal, too few nodes became ready and stayed up to elect a leader");
        }
        return validIfLeadersSeen("%s had a leader, %d after losing one, within %s at worst (deadline %s)%s"
                .formatted(
                        Phrases.count(passed, "calm stretch"),
                        recoveries,
                        Phrases.seconds(slowest),
                        Phrases.seconds(run.deadline),
                        unjudged == 0
                                ? ""
                                : "; " + Phrases.count(unjudged, "group") + " of unknown members not judged"));
    }

    /** One group through the current stretch. */
    private final class Watch {
        private final @Nullable String group;
        private @Nullable Stretch stretch;
        private long openedAt;
        private long lastWell;
        private @Nullable Role leader;
        private long leaderSince;
        private @Nullable Role lastGoodLeader;
        private boolean hasLost;
        private boolean hasPassed;
        private boolean isOverdue;

        Watch(@Nullable String group) {
            this.group = group;
        }

        /** A change that leaves the stretch as it is, such as a clock's jump, asks for new proof but buys no time. */
        void changed(long now) {
            advance(now);
            if (hasPassed || !Objects.equals(stretch, run.stretch())) {
                open(now);
            }
            follow(now);
        }

        private void open(long now) {
            stretch = run.stretch();
            openedAt = now;
            lastWell = now;
            leader = run.state.effectiveClaim(group).orElse(null);
            leaderSince = now;
            hasLost = leader == null && passed > 0;
            hasPassed = false;
            isOverdue = false;
        }

        void follow(long now) {
            advance(now);
            Role current = run.state.effectiveClaim(group).orElse(null);
            if (Objects.equals(current, leader)) {
                return;
            }
            if (hasPassed && leader != null) {
                open(now);
            }
            leader = current;
            leaderSince = now;
        }

        void advance(long now) {
            if (stretch == null) {
                return;
            }
            long from = stretch.countsFrom(lastWell);
            // A leader that came in time is given the chance to last.
            long to = leader == null ? now : leaderSince;
            if (!run.clock.exceeds(from, to, run.deadline)) {
                isOverdue = false;
            } else if (!isOverdue && !isSuspicious()) {
                isOverdue = true;
                suspect(now, () -> run.clock.exceeds(from, to, run.deadline), violation(stretch, to));
            }
            if (leader != null && run.credit.between(leaderSince, now) >= 2 * run.timeout) {
                pass(leaderSince, now);
            }
        }

        void pass(long provedAt, long wellAt) {
            if (!hasPassed) {
                hasPassed = true;
                passed++;
                boolean replaced = leader != null && lastGoodLeader != null && !leader.equals(lastGoodLeader);
                recoveries += hasLost || replaced ? 1 : 0;
                slowest = Math.max(slowest, run.credit.between(openedAt, provedAt));
            }
            lastGoodLeader = leader;
            lastWell = Math.max(lastWell, wellAt);
        }

        boolean hasRunOut(long now) {
            return !isSuspicious()
                    && (isOverdue || (stretch != null && run.isOutOfPatience(stretch.countsFrom(lastWell), now)));
        }

        private CheckResult violation(Stretch calm, long to) {
            List<String> nodes = calm.calm().nodes();
            List<Evidence> evidence = new ArrayList<>();
            evidence.add(new Evidence(lastWell, to, nodes, "Calm, with no lasting leader" + Phrases.inGroup(group)));
            List<String> roles = new ArrayList<>();
            for (String node : nodes) {
                run.state
                        .role(node, group)
                        .filter(role -> run.state.isSubject(node))
                        .ifPresent(role -> {
                            String text = node + " " + Names.of(role.kind()) + Phrases.inTerm(role.term());
                            roles.add(text);
                            evidence.add(new Evidence(role.since(), role.since(), List.of(node), "Last seen: " + text));
                        });
            }
            String summary = "%s were calm from %s to %s, past the deadline of %s, with no lasting leader%s%s"
                    .formatted(
                            Phrases.list(nodes),
                            Phrases.seconds(lastWell),
                            Phrases.seconds(to),
                            Phrases.seconds(run.deadline),
                            Phrases.inGroup(group),
                            roles.isEmpty() ? "" : " (last seen: " + String.join(", ", roles) + ")");
            return unlessCommanded(summary, evidence);
        }
    }
}
