package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.SystemInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code single-vote}: no node votes for two candidates in a term. */
final class SingleVote extends Judge {
    /** The memory is a number that changes whenever the node may rightly have forgotten its votes. */
    private record Ballot(String node, int memory, @Nullable String group, long term) {}

    private record Start(String node, int incarnation) {}

    private final Map<Ballot, Observation> votes = new HashMap<>();
    private final Map<String, Integer> erasures = new HashMap<>();
    private final Map<Start, Integer> erasuresAtStart = new HashMap<>();

    SingleVote(Run run) {
        super("single-vote", run);
    }

    @Override
    @Nullable
    String lacks() {
        return run.observes(Observation.Kind.VOTE) ? null : "Votes cannot be seen: a `vote` pattern turns this on";
    }

    @Override
    void accept(Event event) {
        if (event instanceof Event.Disk disk && Run.erases(disk)) {
            erasures.merge(disk.node(), 1, Integer::sum);
        } else if (event instanceof Event.Lifecycle lifecycle) {
            memory(lifecycle.node(), lifecycle.incarnation());
        } else if (event instanceof Observation seen
                && seen.kind() == Observation.Kind.VOTE
                && seen.term() != null
                && seen.candidate() != null
                && run.state.isSubject(seen.node())) {
            vote(seen, seen.term());
        }
    }

    private int memory(String node, int incarnation) {
        return run.subject.features().contains(SystemInfo.Feature.VOTE_LOGGED_AFTER_SYNC)
                ? erasuresAtStart.computeIfAbsent(
                        new Start(node, incarnation), unused -> erasures.getOrDefault(node, 0))
                : incarnation;
    }

    private void vote(Observation second, long term) {
        Ballot ballot = new Ballot(second.node(), memory(second.node(), second.incarnation()), second.group(), term);
        Observation first = votes.putIfAbsent(ballot, second);
        if (first == null || !differ(String.valueOf(first.candidate()), String.valueOf(second.candidate()))) {
            return;
        }
        String summary = "%s voted for both %s and %s in term %d%s, at %s and %s%s"
                .formatted(
                        second.node(),
                        first.candidate(),
                        second.candidate(),
                        term,
                        Phrases.inGroup(second.group()),
                        Phrases.seconds(first.time()),
                        Phrases.seconds(second.time()),
                        first.incarnation() == second.incarnation() ? "" : ", with a restart in between");
        find(result(Verdict.INVALID, summary, List.of(Safety.quote(second), Safety.quote(first))));
    }

    /** A node's name and a server's own id may be the same candidate. */
    private boolean differ(String one, String other) {
        return !one.equals(other) && run.state.isSubject(one) == run.state.isSubject(other);
    }

    @Override
    CheckResult conclude() {
        if (!votes.isEmpty()) {
            return result(
                    Verdict.VALID, Phrases.count(votes.size(), "vote") + " cast, and no node voted twice in a term");
        }
        return run.subject.nodes().size() == 1
                ? result(Verdict.SKIPPED, "A single node has nobody else to vote for")
                : result(Verdict.UNKNOWN, "The vote pattern never matched with a term and a candidate");
    }
}
