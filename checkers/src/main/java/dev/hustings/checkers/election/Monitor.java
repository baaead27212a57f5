package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark;
import dev.hustings.history.Header;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges a run as it goes, by every check but those of its operations. Times are the history's, and a method that takes
 * one must first have been given every event before it. Not thread-safe.
 */
public final class Monitor {
    /** How the current stretch stands. */
    public enum Outlook {
        /** Nothing is demanded of the cluster as it is, or nothing can be seen of it. */
        NOT_CALM,
        /** Leaving things as they are will lead to a verdict. */
        PENDING,
        PASSED,
        /** It has run out of time. {@link #violation} says whether that is the system's fault. */
        FAILED
    }

    private final Run run;
    private final Liveness liveness;
    private final ExclusiveLeader exclusive;
    private final Progress progress;
    private final Rejoin rejoin;
    private final Coverage coverage;
    private final List<Judge> judges;
    private List<Judge> listening;
    private final List<Judge> timeless;
    private long time;
    private boolean stopped;

    public Monitor(Header header) {
        run = new Run(header);
        liveness = new Liveness(run);
        exclusive = new ExclusiveLeader(run);
        progress = new Progress(run);
        rejoin = new Rejoin(run);
        coverage = new Coverage(run, liveness);
        Judge safety = new Safety(run);
        Judge votes = new SingleVote(run);

        judges = List.of(
                safety,
                liveness,
                votes,
                exclusive,
                progress,
                rejoin,
                new Stability(run),
                new NoCrash(run),
                new Expectations(run),
                coverage);
        listening = judges.stream().filter(this::listens).toList();
        timeless = Stream.of(safety, votes, coverage).filter(this::listens).toList();
    }

    private boolean listens(Judge judge) {
        return judge.isOn() || judge.equals(coverage);
    }

    public void accept(Event event) {
        if (run.has(Mark.Turn.BROKE)) {
            run.state.accept(event);
            return;
        }
        Mark.Turn turn = event instanceof Mark mark ? mark.turn() : null;
        if (event instanceof Event.Starved starved) {
            run.clock.accept(starved);
            run.credit.accept(starved);
        }
        // Whatever broke the harness may have held up its clock or its reading first.
        stopped |= turn == Mark.Turn.BROKE;
        advance(event.time());
        boolean wasSharded = run.isSharded();
        boolean changed = run.accept(event);
        if (run.isSharded() != wasSharded) {
            listening = listening.stream().filter(this::listens).toList();
        }
        Answer answer = run.answer(event);
        for (Judge judge : listening) {
            judge.accept(event);
            if (changed) {
                judge.changed(event.time());
            }
            if (answer != null) {
                judge.answered(answer);
            }
        }
        if (!stopped && (turn == Mark.Turn.ENDED || turn == Mark.Turn.INTERRUPTED)) {
            // An interruption may come before word of the starvation that would clear a suspicion.
            listening.forEach(judge -> judge.settle(turn == Mark.Turn.ENDED ? ClusterState.NEVER : time));
            // The nodes are being taken down, but lines that are read late still count.
            listening = timeless;
            stopped = true;
        }
    }

    private void advance(long now) {
        if (stopped) {
            return;
        }
        time = Math.max(time, now);
        for (Judge judge : listening) {
            judge.settle(time);
            judge.advance(time);
        }
    }

    public ClusterState state() {
        return run.state;
    }

    /** A fault that is held while this is {@code PENDING} has been held for as long as is of any use. */
    public Outlook outlook(long now) {
        advance(now);
        Outlook leading = liveness.isOn() ? liveness.outlook(time) : Outlook.NOT_CALM;
        Outlook writing = progress.isOn() ? progress.outlook(time) : Outlook.NOT_CALM;
        if (leading == Outlook.FAILED || writing == Outlook.FAILED) {
            return Outlook.FAILED;
        }
        if (leading == Outlook.PENDING || writing == Outlook.PENDING || exclusive.isPending(time)) {
            return Outlook.PENDING;
        }
        return leading == Outlook.PASSED ? leading : writing;
    }

    /** Whether, after the final heal, liveness, progress and rejoin have each passed or run out of time. */
    public boolean recovered(long now) {
        Outlook outlook = outlook(now);
        Mark healed = run.mark(Mark.Turn.HEALED);
        if (healed == null || judges.stream().anyMatch(Judge::isSuspicious)) {
            return false;
        }
        boolean starting =
                run.header.nodes().stream().anyMatch(node -> run.state.isRunning(node) && !run.state.isReady(node));
        // Nodes that keep exiting would otherwise start new stretches for ever.
        boolean stretchIsOver = (outlook != Outlook.PENDING && !starting) || run.isOutOfPatience(healed.time(), time);
        return stretchIsOver && (!rejoin.isOn() || rejoin.isDone() || liveness.isInvalid() || progress.isInvalid());
    }

    /** The first check that is invalid already, and so will be however the run goes on. */
    public Optional<CheckResult> violation(long now) {
        advance(now);
        return judges.stream().filter(Judge::isInvalid).findFirst().map(Judge::result);
    }

    /** Each check's result on the events so far, before the scenario's switches are applied to those it skips. */
    public List<CheckResult> results() {
        return judges.stream().map(Judge::result).toList();
    }

    /** How long a calm stretch may go without a leader, apart from starvation and TCP's backoff. */
    public Duration deadline() {
        return Duration.ofNanos(run.deadline);
    }

    public int leadersElected() {
        return run.state.leadersElected();
    }

    /** How many faults were applied; heals and restarts are not faults. */
    public int faults() {
        return coverage.faults();
    }
}
