package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.Header;
import java.time.Duration;
import java.util.Optional;

/** Judges a run as it goes. Not thread-safe. */
public final class Monitor {
    public enum Outlook { NOT_CALM, PENDING, PASSED, FAILED }
    public Monitor(Header header) {}
    public void accept(Event event) {}
    public ClusterState state() { throw new UnsupportedOperationException(); }
    public Outlook outlook(long now) { throw new UnsupportedOperationException(); }
    public boolean recovered(long now) { throw new UnsupportedOperationException(); }
    public Optional<CheckResult> violation(long now) { throw new UnsupportedOperationException(); }
    public Duration deadline() { throw new UnsupportedOperationException(); }
    public int leadersElected() { throw new UnsupportedOperationException(); }
    public int faults() { throw new UnsupportedOperationException(); }
}
