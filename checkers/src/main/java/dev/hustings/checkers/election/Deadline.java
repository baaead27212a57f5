package dev.hustings.checkers.election;

import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.time.Duration;

/** How long a calm cluster may take to elect a leader. docs/checks.md derives it. */
final class Deadline {
    /** The chance that a correct Raft, in the worst state that is calm, needs more rounds than are allowed. */
    private static final double FALSE_ALARM = 1e-6;

    /** The time for a request for votes to arrive, as a share of the range from which timeouts are drawn. */
    private static final double VOTE_WINDOW = 0.04;

    private static final double PRE_VOTE_WINDOW = 0.1;

    /** A leader that has lost its majority may hold its followers this long before it notices. */
    private static final int TIMEOUTS_TO_STEP_DOWN = 2;

    /** The old lease runs out, a store that has just recovered renews it once, and a contender tries again. */
    private static final int LEASES_TO_TAKE_OVER = 3;

    /** A process that has just started is slow. */
    private static final Duration WARM_UP = Duration.ofSeconds(1);

    private Deadline() {}

    static Duration of(Header header) {
        Duration stated = header.checks().electWithin();
        if (stated != null) {
            return stated;
        }
        SystemInfo subject = header.subject();
        Duration own = header.services().isEmpty()
                ? election(subject)
                : subject.electionTimeout().multipliedBy(LEASES_TO_TAKE_OVER).plus(subject.reconnect());
        return header.services().stream().map(Deadline::election).reduce(own.plus(WARM_UP), Duration::plus);
    }

    private static Duration election(SystemInfo system) {
        int voters = system.majority();
        boolean preVote = system.features().contains(SystemInfo.Feature.PRE_VOTE);
        double window = preVote ? PRE_VOTE_WINDOW : VOTE_WINDOW;
        // Without pre-vote, a candidate whose log is too short still starts a term, and may reset the others' timers.
        double success = Math.pow(1 - window, voters) / (preVote ? 1 : voters);
        double rounds = Math.ceil(Math.log(FALSE_ALARM) / Math.log(1 - success));
        double timeoutsPerRound = (1 + 1.0 / (voters + 1) + window) / 2;
        long timeouts = TIMEOUTS_TO_STEP_DOWN + (long) Math.ceil(rounds * timeoutsPerRound);
        return system.electionTimeout().multipliedBy(timeouts).plus(system.reconnect());
    }
}
