package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code election-safety}: no two nodes claim the same term of the same group. */
final class Safety extends Judge {
    private record Office(@Nullable String group, long term) {}

    private final Map<Office, Observation> holders = new HashMap<>();
    private final Set<String> awaitingRestart = new HashSet<>();

    /** The highest term in which a node may have cast a vote that its disk then lost. */
    private long forgottenTerm = Long.MIN_VALUE;

    Safety(Run run) {
        super("election-safety", run);
    }

    @Override
    @Nullable
    String lacks() {
        if (!run.observes(Observation.Kind.LEADER)) {
            return NEEDS_LEADER;
        }
        return run.subject.terms()
                ? null
                : "Leaders have no terms: a `term` capture in the `leader` pattern turns this on";
    }

    @Override
    void accept(Event event) {
        if (event instanceof Event.Disk disk && Run.erases(disk)) {
            awaitingRestart.add(disk.node());
        }
        if (!awaitingRestart.isEmpty()) {
            // Where candidates cannot be seen, the term that was being voted on may be any higher one.
            boolean bounded = run.observes(Observation.Kind.CANDIDATE);
            forgottenTerm = bounded ? run.state.latestTerm() : Long.MAX_VALUE;
        }
        if (event instanceof Event.Lifecycle lifecycle && lifecycle.change() == Event.Lifecycle.Change.READY) {
            awaitingRestart.remove(lifecycle.node());
        } else if (event instanceof Observation seen
                && seen.kind() == Observation.Kind.LEADER
                && seen.term() != null
                && run.state.isSubject(seen.node())) {
            claim(seen, seen.term());
        }
    }

    private void claim(Observation second, long term) {
        Observation first = holders.putIfAbsent(new Office(second.group(), term), second);
        if (first == null || first.node().equals(second.node())) {
            return;
        }
        String summary = "%s and %s both led term %d%s, from %s and %s"
                .formatted(
                        first.node(),
                        second.node(),
                        term,
                        Phrases.inGroup(second.group()),
                        Phrases.seconds(first.time()),
                        Phrases.seconds(second.time()));
        List<Evidence> evidence = List.of(quote(second), quote(first));
        Event.Disk damage = run.damage();
        if (damage != null && term <= forgottenTerm) {
            String excuse = ", but %s's disk was %s at %s, so it may have forgotten its vote"
                    .formatted(damage.node(), Names.of(damage.condition()), Phrases.seconds(damage.time()));
            find(result(Verdict.UNKNOWN, summary + excuse, evidence));
        } else {
            find(result(Verdict.INVALID, summary, evidence));
        }
    }

    static Evidence quote(Observation seen) {
        return new Evidence(
                seen.time(),
                seen.time(),
                List.of(seen.node()),
                seen.node() + Phrases.inGroup(seen.group()) + ": " + seen.line());
    }

    @Override
    CheckResult conclude() {
        return holders.isEmpty() && run.noLeaderSeen() == null
                ? result(Verdict.UNKNOWN, "No claim to lead carried a term")
                : validIfLeadersSeen(Phrases.count(holders.size(), "term") + " had a leader, and none had two");
    }
}
