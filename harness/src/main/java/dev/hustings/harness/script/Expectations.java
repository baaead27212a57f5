package dev.hustings.harness.script;

import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.load.Clients;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Names;
import dev.hustings.history.Values;
import dev.hustings.nemesis.Step;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges what a script expects, and records it for the {@code expectations} check. */
final class Expectations {
    private static final Duration ELECTION_ENDS = Duration.ofMillis(500);

    private record Finding(boolean met, String text) {}

    private final Recorder recorder;
    /** The first event of the present round of faults, which a heal of everything ends. */
    private int round;

    Expectations(Recorder recorder) {
        this.recorder = recorder;
    }

    void roundBegins() {
        round = recorder.locked(() -> recorder.events().size());
    }

    void leader(String node) {
        judge(() -> {
            Optional<String> leader = recorder.state(state -> state.leader());
            return leader.equals(Optional.of(node))
                    ? new Finding(true, node + " leads")
                    : new Finding(false, node + " was expected to lead, but " + leader.orElse("no node") + " does");
        });
    }

    /** Judges the first election of this round in which the node stood. */
    void election(String node, @Nullable Integer votes, @Nullable String winner) {
        Set<Kind> observes = recorder.header().subject().observes();
        if (!observes.contains(Kind.CANDIDATE) || (votes != null && !observes.contains(Kind.VOTE))) {
            throw Stopped.gaveUp("to expect this of an election, give the system 'candidate' and 'vote' log patterns");
        }
        if (votes != null || Step.ExpectElection.NOBODY.equals(winner)) {
            // A vote or a claim that is on its way must not pass an expectation either.
            recorder.awaitTrue(
                    Collections.min(List.of(recorder.header().subject().electionTimeout(), ELECTION_ENDS)),
                    () -> false);
        }
        judge(() -> {
            List<Observation> seen = recorder
                    .events()
                    .subList(round, recorder.events().size())
                    .stream()
                    .filter(Observation.class::isInstance)
                    .map(Observation.class::cast)
                    .toList();
            return seen.stream()
                    .filter(o -> o.kind() == Kind.CANDIDATE && o.node().equals(node))
                    .findFirst()
                    .map(stood -> outcome(stood, seen, votes, winner))
                    .orElse(new Finding(false, node + " was expected to stand, but did not"));
        });
    }

    private static Finding outcome(
            Observation stood, List<Observation> seen, @Nullable Integer votes, @Nullable String winner) {
        Set<String> voters = new TreeSet<>(Set.of(stood.node()));
        String led = Step.ExpectElection.NOBODY;
        for (Observation o : seen) {
            if (Objects.equals(o.term(), stood.term()) && Objects.equals(o.group(), stood.group())) {
                if (stood.node().equals(o.candidate())) {
                    voters.add(o.node());
                }
                led = o.kind() == Kind.LEADER ? o.node() : led;
            }
        }
        boolean met = (votes == null || votes == voters.size()) && (winner == null || winner.equals(led));
        String wanted = (votes == null ? "" : " votes: " + votes) + (winner == null ? "" : " winner: " + winner);
        return new Finding(
                met,
                stood.node() + " stood in term " + stood.term() + " with the votes of " + String.join(", ", voters)
                        + ", and " + (led.equals(Step.ExpectElection.NOBODY) ? "nobody" : led) + " won"
                        + (met ? "" : "; expected" + wanted));
    }

    /** A line that is on its way from a node must not fail an expectation, so one gets an election timeout to come true. */
    private void judge(Supplier<Finding> look) {
        Finding finding = recorder.await(
                        recorder.header().subject().electionTimeout(),
                        () -> Optional.of(look.get()).filter(Finding::met))
                .orElseGet(() -> recorder.locked(look));
        record(finding);
    }

    void call(Step.Call call, String node, Clients.Result result) {
        String what = call.f() + (call.value() == null ? "" : " " + Values.brief(call.value())) + " on " + node;
        String type = Names.of(result.type());
        Outcome outcome = result.outcome();
        String expected = call.expect();
        List<@Nullable Object> returns = call.returns();
        if (expected != null) {
            boolean met = expected.equals(type)
                    || (expected.equals("not-ok") && !(outcome instanceof Outcome.Ok))
                    || (expected.equals("info") && outcome instanceof Outcome.Unknown);
            record(new Finding(met, what + " ended " + type + (met ? "" : " (" + outcome + "); expected " + expected)));
        }
        if (returns != null) {
            boolean met = outcome instanceof Outcome.Ok ok && Objects.equals(ok.value(), returns.get(0));
            String got = outcome instanceof Outcome.Ok ok
                    ? " returned " + Values.brief(ok.value())
                    : " failed (" + outcome + ")";
            record(new Finding(met, what + got + (met ? "" : "; expected " + Values.brief(returns.get(0)))));
        }
    }

    private void record(Finding finding) {
        recorder.record(time -> new Event.Expectation(time, finding.met(), finding.text()));
    }
}
