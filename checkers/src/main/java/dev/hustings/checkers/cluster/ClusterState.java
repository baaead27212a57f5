package dev.hustings.checkers.cluster;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Header;
import java.util.Optional;
import java.util.OptionalLong;

/** What the events so far say about a cluster. Not thread-safe. */
public final class ClusterState {
    public ClusterState(Header header) {}
    public void accept(Event event) {}
    public boolean isRunning(String node) { throw new UnsupportedOperationException(); }
    public boolean isReady(String node) { throw new UnsupportedOperationException(); }
    public boolean isPaused(String node) { throw new UnsupportedOperationException(); }
    public boolean isLive(String node) { throw new UnsupportedOperationException(); }
    public boolean linked(String a, String b) { throw new UnsupportedOperationException(); }
    public Optional<Observation.Kind> role(String node) { throw new UnsupportedOperationException(); }
    public OptionalLong term(String node) { throw new UnsupportedOperationException(); }
    public long latestTerm() { throw new UnsupportedOperationException(); }
    public Optional<String> leader() { throw new UnsupportedOperationException(); }
    public Optional<String> leader(String system) { throw new UnsupportedOperationException(); }
    public Optional<String> effectiveLeader() { throw new UnsupportedOperationException(); }
    public boolean isCalm() { throw new UnsupportedOperationException(); }
}
