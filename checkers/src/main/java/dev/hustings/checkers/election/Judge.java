package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One check, fed a run as it unfolds. Once it is invalid it stays so, whatever follows. */
abstract class Judge {
    static final String NEEDS_LEADER = "Leaders cannot be seen: a `leader` pattern turns this on";

    /** Starvation is recorded only once it is over, so a limit that seems to have passed waits this long for word. */
    static final long SETTLE = Duration.ofMillis(500).toNanos();

    private record Suspicion(long raisedAt, BooleanSupplier holds, CheckResult result) {}

    final Run run;
    private final String name;
    private @Nullable Suspicion suspicion;
    private @Nullable CheckResult violation;
    private @Nullable CheckResult doubt;

    Judge(String name, Run run) {
        this.name = name;
        this.run = run;
    }

    /** What the check lacks in order to apply to this system, or null. */
    @Nullable
    String lacks() {
        return null;
    }

    /** Why the check is off unless the scenario forces it on, or null. */
    @Nullable
    String offByDefault() {
        return null;
    }

    /** Why the scenario rather than the system may be to blame for a violation, or null. Once null, always null. */
    @Nullable
    String caveat() {
        return null;
    }

    /** Time has passed. Called before each event is applied, with its time. */
    void advance(long now) {}

    /** Called once the run knows of the event. */
    void accept(Event event) {}

    /** A process, link, clock or disk has changed. */
    void changed(long now) {}

    void answered(Answer answer) {}

    /** The result if nothing was found. */
    abstract CheckResult conclude();

    final boolean isOn() {
        return lacks() == null && (isForced(true) || (!isForced(false) && offByDefault() == null));
    }

    final boolean isForced(boolean on) {
        return Boolean.valueOf(on).equals(run.header.checks().switches().get(name));
    }

    final boolean isInvalid() {
        return violation != null && caveat() == null;
    }

    CheckResult result() {
        if (violation != null) {
            String caveat = caveat();
            return caveat == null ? violation : result(Verdict.UNKNOWN, caveat, violation.evidence());
        }
        if (!isOn()) {
            String lacks = lacks();
            return result(Verdict.SKIPPED, lacks != null ? lacks : String.valueOf(offByDefault()));
        }
        return doubt != null ? doubt : conclude();
    }

    final CheckResult result(Verdict verdict, String summary) {
        return result(verdict, summary, List.of());
    }

    final CheckResult result(Verdict verdict, String summary, List<Evidence> evidence) {
        return new CheckResult(name, verdict, summary, List.copyOf(evidence), null);
    }

    /** The result for a check of leaders that found nothing wrong. */
    final CheckResult validIfLeadersSeen(String summary) {
        String unseen = run.noLeaderSeen();
        return unseen == null ? result(Verdict.VALID, summary) : result(Verdict.UNKNOWN, unseen);
    }

    /** A violation, unless a script's command may have changed the membership or moved the lead on purpose. */
    final CheckResult unlessCommanded(String summary, List<Evidence> evidence) {
        Event.Fault command = run.command();
        return command == null || isForced(true)
                ? result(Verdict.INVALID, summary, evidence)
                : result(
                        Verdict.UNKNOWN,
                        "%s, but the command at %s may account for it (`checks: { %s: true }` says that it does not)"
                                .formatted(summary, Phrases.seconds(command.time()), name),
                        evidence);
    }

    /** Keeps the first invalid result, and the first unknown one. */
    final void find(CheckResult result) {
        if (result.verdict() == Verdict.INVALID && violation == null) {
            violation = result;
        } else if (result.verdict() == Verdict.UNKNOWN && doubt == null) {
            doubt = result;
        }
    }

    /** A finding that rests on the passing of time. It stands if it still holds when starvation has been heard of. */
    final void suspect(long now, BooleanSupplier holds, CheckResult result) {
        if (suspicion == null) {
            suspicion = new Suspicion(now, holds, result);
        }
    }

    final boolean isSuspicious() {
        return suspicion != null;
    }

    final void settle(long now) {
        if (suspicion == null) {
            return;
        }
        if (!suspicion.holds().getAsBoolean()) {
            suspicion = null;
        } else if (now - suspicion.raisedAt() >= SETTLE) {
            find(suspicion.result());
            suspicion = null;
        }
    }
}
