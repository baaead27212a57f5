package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.checkers.cluster.Role;
import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Event.Probe;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code progress}: a calm stretch that has a leader takes a write by the deadline. */
final class Progress extends Judge {
    /** One failure may be that of a connection which had gone stale. */
    static final int FAILURES = 3;

    private @Nullable Stretch stretch;
    private @Nullable Role leader;
    private long leaderSince;
    private long openedAt;
    private long lastWell;
    private long lastProbed;
    private int failures;
    private boolean hasPassed;
    private boolean isOverdue;
    private int passed;

    Progress(Run run) {
        super("progress", run);
    }

    @Override
    @Nullable
    String lacks() {
        if (!run.observes(Observation.Kind.LEADER)) {
            return NEEDS_LEADER;
        }
        if (run.isSharded()) {
            return "The system is sharded, and which group takes the probe's writes is not known";
        }
        return run.subject.client() ? null : "Writes cannot be sent: a `client` turns this on";
    }

    @Override
    @Nullable
    String caveat() {
        return run.hasWritten()
                ? null
                : "No write ever succeeded: either the client is wrong, or no leader ever served";
    }

    @Override
    void changed(long now) {
        if (hasPassed || !Objects.equals(stretch, run.stretch())) {
            stretch = run.stretch();
            openedAt = now;
            lastWell = now;
            failures = 0;
            hasPassed = false;
            isOverdue = false;
        }
        follow(now);
    }

    private void follow(long now) {
        Role current = run.state.effectiveClaim(null).orElse(null);
        if (!Objects.equals(current, leader)) {
            leader = current;
            leaderSince = now;
        }
    }

    @Override
    void answered(Answer answer) {
        if (answer.write() && stretch != null && answer.invokedAt() >= openedAt) {
            passed += hasPassed ? 0 : 1;
            hasPassed = true;
            isOverdue = false;
            failures = 0;
            lastWell = Math.max(lastWell, answer.invokedAt());
        }
    }

    @Override
    void accept(Event event) {
        if (event instanceof Probe probe) {
            // A stalled cluster is probed without a break, so after a longer one nobody had been trying to write.
            if (probe.invokedAt() - lastProbed > 2 * run.timeout + SETTLE) {
                lastWell = Math.max(lastWell, probe.invokedAt());
            }
            lastProbed = probe.time();
        }
        if (event instanceof Observation) {
            follow(event.time());
        } else if (event instanceof Probe probe
                && probe.outcome() != Probe.Outcome.OK
                && stretch != null
                && leader != null
                && probe.node().equals(leader.node())) {
            refused(probe, stretch, leader);
        }
    }

    private void refused(Probe probe, Stretch calm, Role claim) {
        long from = countsFrom(calm, claim);
        if (probe.invokedAt() < Math.max(from, leaderSince)) {
            return;
        }
        failures++;
        long now = probe.time();
        if (!run.clock.exceeds(from, now, run.deadline)) {
            isOverdue = false;
        } else if (!isOverdue && failures >= FAILURES && run.hasLasted(leaderSince, probe.invokedAt())) {
            isOverdue = true;
            String summary =
                    "%s led%s, yet no write succeeded from %s to %s, past the deadline of %s: %d failed, the last with %s"
                            .formatted(
                                    claim.node(),
                                    Phrases.inTerm(claim.term()),
                                    Phrases.seconds(lastWell),
                                    Phrases.seconds(now),
                                    Phrases.seconds(run.deadline),
                                    failures,
                                    Objects.requireNonNullElse(probe.error(), "no reason given"));
            List<Evidence> evidence = List.of(
                    new Evidence(lastWell, now, calm.calm().nodes(), "Calm, with a leader and no write"),
                    new Evidence(probe.invokedAt(), now, List.of(claim.node()), "The last write to fail"));
            suspect(now, () -> staysLate(from, now), unlessCommanded(summary, evidence));
        }
    }

    /** Word of starvation moves the deadline, which a later failure may then pass again. */
    private boolean staysLate(long from, long to) {
        boolean late = run.clock.exceeds(from, to, run.deadline);
        isOverdue &= late;
        return late;
    }

    /** {@link ClusterState#NEVER} while this leader cannot be expected to take a write. */
    private long countsFrom(Stretch calm, Role claim) {
        long from = Math.max(calm.countsFrom(lastWell), run.state.steadySince(Event.CLIENTS, claim.node()));
        if (!run.header.services().isEmpty()) {
            // A contender leads by its store alone, but may need any of its peers in order to write.
            for (String peer : run.subject.nodes()) {
                from = Math.max(from, run.state.steadySince(claim.node(), peer));
            }
        }
        return run.state.isSound(claim.node()) ? from : ClusterState.NEVER;
    }

    /** {@code NOT_CALM} where no write can be demanded. */
    Outlook outlook(long now) {
        if (hasPassed) {
            return Outlook.PASSED;
        }
        long from = stretch == null || leader == null ? ClusterState.NEVER : countsFrom(stretch, leader);
        if (from == ClusterState.NEVER) {
            return Outlook.NOT_CALM;
        }
        return !isSuspicious() && (isOverdue || run.isOutOfPatience(from, now)) ? Outlook.FAILED : Outlook.PENDING;
    }

    @Override
    CheckResult conclude() {
        if (passed > 0 && run.has(Event.Mark.Turn.HEALED) && !hasPassed && failures >= FAILURES) {
            return result(Verdict.UNKNOWN, "After the final heal, the run ended before a write or the deadline came");
        }
        return passed > 0
                ? result(Verdict.VALID, Phrases.count(passed, "calm stretch") + " took a write")
                : result(Verdict.UNKNOWN, Objects.requireNonNullElse(caveat(), "No write was made in a calm stretch"));
    }
}
