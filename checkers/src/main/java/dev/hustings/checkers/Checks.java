package dev.hustings.checkers;

import dev.hustings.history.History;
import java.util.List;

/** Every check of a run, and what they come to together. */
public final class Checks {
    public static final List<String> NAMES = List.of("election-safety", "election-liveness", "single-vote", "exclusive-leader", "linearizability", "set", "progress", "rejoin", "leader-stability", "no-crash", "expectations", "coverage");
    private Checks() {}
    public static List<CheckResult> all(History history) { throw new UnsupportedOperationException(); }
    public static Verdict verdict(List<CheckResult> results) { throw new UnsupportedOperationException(); }
    public static String headline(List<CheckResult> results) { throw new UnsupportedOperationException(); }
}
