package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Names;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code coverage}: the run went to its end, and tested what it was asked to. It is never invalid. */
final class Coverage extends Judge {
    private static final Set<String> READS = Set.of("read", "get");

    private static final class Tally {
        long invoked;
        long succeeded;
    }

    private final Liveness liveness;
    private final Map<Integer, FaultKind> kinds = new HashMap<>();
    private final Set<FaultKind> measured = EnumSet.noneOf(FaultKind.class);
    private final Set<FaultKind> effective = EnumSet.noneOf(FaultKind.class);
    private final Tally reads = new Tally();
    private final Tally writes = new Tally();
    private Event.@Nullable Op illegible;

    Coverage(Run run, Liveness liveness) {
        super("coverage", run);
        this.liveness = liveness;
    }

    @Override
    void accept(Event event) {
        if (event instanceof Event.Op op) {
            Tally tally = READS.contains(op.f()) ? reads : writes;
            tally.invoked += op.type() == Event.Op.Type.INVOKE ? 1 : 0;
            tally.succeeded += op.type() == Event.Op.Type.OK ? 1 : 0;
            if (illegible == null && op.error() != null && op.error().startsWith(Event.Op.ILLEGIBLE)) {
                illegible = op;
            }
        } else if (event instanceof Event.Fault fault && fault.kind() != null) {
            kinds.put(fault.id(), fault.kind());
        } else if (event instanceof Event.Effect effect && kinds.containsKey(effect.fault())) {
            FaultKind kind = kinds.get(effect.fault());
            measured.add(kind);
            if (tookEffect(effect.counts())) {
                effective.add(kind);
            }
        }
    }

    /** An offset that no process saw is no effect. */
    private static boolean tookEffect(Map<String, Long> counts) {
        Long skewed = counts.get("processes-skewed");
        return skewed != null ? skewed > 0 : counts.values().stream().anyMatch(count -> count != 0);
    }

    int faults() {
        return kinds.size();
    }

    /** A run that was cut short is unknown even with this check off. */
    @Override
    CheckResult result() {
        String ending = badEnding();
        if (ending == null) {
            return super.result();
        }
        String unseen = run.hasWritten() ? unseenLeader() : null;
        return result(Verdict.UNKNOWN, unseen == null ? ending : ending + ". " + unseen);
    }

    private @Nullable String badEnding() {
        for (Mark.Turn turn : List.of(Mark.Turn.BROKE, Mark.Turn.INTERRUPTED, Mark.Turn.GAVE_UP)) {
            Mark mark = run.mark(turn);
            if (mark != null) {
                String what =
                        switch (turn) {
                            case BROKE -> "The harness failed";
                            case INTERRUPTED -> "The run was interrupted";
                            default -> run.header.random() ? "The run gave up" : "The script gave up";
                        };
                return what + " at " + Phrases.seconds(mark.time())
                        + (mark.text().isBlank() ? "" : ": " + mark.text());
            }
        }
        if (!run.has(Mark.Turn.ENDED)) {
            return "The history stops before the run's end";
        }
        if (!run.has(Mark.Turn.BEGAN)) {
            return "The run ended before the cluster was up";
        }
        return run.has(Mark.Turn.HEALED) ? null : "The run ended before the final heal";
    }

    private @Nullable String unseenLeader() {
        return run.observes(Observation.Kind.LEADER) ? run.noLeaderSeen() : null;
    }

    @Override
    CheckResult conclude() {
        String unseen = unseenLeader();
        if (unseen != null) {
            return result(Verdict.UNKNOWN, unseen);
        }
        if (illegible != null) {
            return result(
                    Verdict.UNKNOWN,
                    "A read on %s at %s gave what nobody wrote, so the data is corrupt or the client is wrong: %s"
                            .formatted(illegible.node(), Phrases.seconds(illegible.time()), illegible.error()));
        }
        List<String> gaps = gaps();
        if (!gaps.isEmpty()) {
            return result(Verdict.UNKNOWN, "Too little was tested: " + String.join("; ", gaps));
        }
        List<String> covered = new ArrayList<>(List.of(Phrases.count(faults(), "fault") + " applied"));
        if (run.observes(Observation.Kind.LEADER)) {
            covered.add(Phrases.count(run.state.leadersElected(), "leader") + " elected");
        }
        if (reads.invoked + writes.invoked > 0) {
            covered.add(Phrases.count(reads.succeeded + writes.succeeded, "operation") + " acknowledged");
        }
        return result(Verdict.VALID, Phrases.list(covered));
    }

    private List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        for (FaultKind kind : FaultKind.values()) {
            boolean asked = run.header.faults().contains(kind) || measured.contains(kind);
            if (asked && !effective.contains(kind)) {
                gaps.add("no %s fault %s"
                        .formatted(Names.of(kind), kinds.containsValue(kind) ? "took effect" : "was applied"));
            }
        }
        if (run.header.workload()) {
            if (reads.invoked > 0 && reads.succeeded == 0) {
                gaps.add("no read succeeded");
            }
            if (writes.succeeded == 0 && (writes.invoked > 0 || reads.invoked == 0)) {
                gaps.add("no write succeeded");
            }
        }
        if (run.header.random()
                && canUnseatLeader()
                && liveness.recoveries() == 0
                && liveness.result().verdict() == Verdict.VALID) {
            gaps.add("no calm stretch that had lost its leader was judged");
        }
        return gaps;
    }

    /** A correct leader may ride out any clock or packet fault, and cannot be replaced without a majority. */
    private boolean canUnseatLeader() {
        Set<FaultKind> asked = run.header.faults();
        int needed = run.header.services().isEmpty() ? run.subject.majority() : 1;
        boolean replaceable = run.subject.nodes().size() > needed;
        return asked.contains(FaultKind.KILL)
                || asked.contains(FaultKind.POWER_LOSS)
                || (replaceable && (asked.contains(FaultKind.PARTITION) || asked.contains(FaultKind.PAUSE)));
    }
}
