package dev.hustings.checkers.cluster;

import dev.hustings.history.Event.Disk;
import dev.hustings.history.Event.Lifecycle;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.SystemInfo;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node: its process, clock, disk and roles. */
final class Member {
    private static final double RATE_TOLERANCE = 0.01;

    final String name;
    final SystemInfo system;
    final Backoff backoff;

    int incarnation;
    boolean running;
    boolean ready;
    boolean paused;
    double rate = 1;
    long steadySince = ClusterState.NEVER;

    private boolean damaged;
    private Disk.Condition sync = Disk.Condition.HEALTHY;
    private boolean syncHasFailed;

    // A process may speak before its start is recorded, so roles keep their own count of incarnations.
    private int speaker;
    private final Map<@Nullable String, Role> roles = new LinkedHashMap<>();

    Member(String name, SystemInfo system, @Nullable Duration retransmitCap) {
        this.name = name;
        this.system = system;
        this.backoff = new Backoff(retransmitCap);
    }

    void accept(Lifecycle event) {
        if (event.incarnation() < incarnation) {
            return;
        }
        if (event.incarnation() > incarnation) {
            incarnation = event.incarnation();
            running = true;
            ready = false;
            paused = false;
            steadySince = ClusterState.NEVER;
            syncHasFailed = sync == Disk.Condition.FAILING_SYNC;
            backoff.clear(event.time(), 0);
        }
        switch (event.change()) {
            case STARTED -> {}
            case READY -> ready = true;
            case PAUSED -> paused = true;
            case RESUMED -> paused = false;
            case KILLED, STOPPED, EXITED -> running = false;
            case POWERED_OFF -> {
                running = false;
                backoff.stall(event.time());
            }
        }
    }

    void accept(Disk event) {
        switch (event.condition()) {
            case WIPED, DAMAGED -> damaged = true;
            case SLOW_SYNC, FAILING_SYNC, HEALTHY -> sync = event.condition();
        }
        syncHasFailed |= sync == Disk.Condition.FAILING_SYNC;
    }

    /** Returns whether this is a claim to lead that the node had not made already. */
    boolean accept(Observation seen) {
        if (seen.incarnation() < speaker) {
            return seen.kind() == Observation.Kind.LEADER;
        }
        if (seen.incarnation() > speaker) {
            speaker = seen.incarnation();
            roles.clear();
        }
        Role old = roles.get(seen.group());
        Long term = seen.term() == null && old != null ? old.term() : seen.term();
        boolean sameTerm = old != null && Objects.equals(old.term(), term);
        Observation.Kind kind = seen.kind();
        if (kind == Observation.Kind.VOTE) {
            if (sameTerm) {
                return false;
            }
            kind = name.equals(seen.candidate()) ? Observation.Kind.CANDIDATE : Observation.Kind.FOLLOWER;
        }
        if (old != null && sameTerm && old.kind() == kind) {
            return false;
        }
        roles.put(seen.group(), new Role(name, speaker, kind, term, seen.time(), old == null));
        return kind == Observation.Kind.LEADER;
    }

    void noteSteadiness(long now) {
        steadySince = isLive() && keepsPace() ? Math.min(steadySince, now) : ClusterState.NEVER;
    }

    @Nullable
    Role role(@Nullable String group) {
        return running && speaker == incarnation ? roles.get(group) : null;
    }

    Collection<Role> roles() {
        return running && speaker == incarnation ? roles.values() : List.of();
    }

    /** The groups that it has spoken for; empty stands for the one group of a system that is not sharded. */
    Stream<Optional<String>> groups() {
        return roles.keySet().stream().map(Optional::ofNullable);
    }

    /** It may be sending and receiving, ready or not. */
    boolean isActive() {
        return running && !paused;
    }

    boolean isLive() {
        return isActive() && ready;
    }

    boolean keepsPace() {
        return Math.abs(rate - 1) <= RATE_TOLERANCE && sync == Disk.Condition.HEALTHY;
    }

    boolean isSound() {
        return !damaged && !syncHasFailed;
    }

    /** Whether a majority may be expected to rest on it. */
    boolean counts() {
        return isLive() && isSound();
    }
}
