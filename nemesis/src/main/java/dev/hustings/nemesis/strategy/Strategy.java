package dev.hustings.nemesis.strategy;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.nemesis.Step;
import java.util.List;

/** Chooses the faults of one random run. Its methods are never called at the same time. */
public interface Strategy {
    /** The next episode: some faults, and their healing. */
    List<Step> next(ClusterState state);

    /** Whether some kind of fault that was asked for has yet to take effect, and soon would. */
    default boolean hasUntried() {
        return false;
    }

    /** Hears each event, with the state that it led to. */
    default void observe(Event event, ClusterState state) {}
}
