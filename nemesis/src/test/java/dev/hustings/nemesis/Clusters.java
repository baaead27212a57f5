package dev.hustings.nemesis;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Headers and states for tests. */
public final class Clusters {
    private Clusters() {}

    public static SystemInfo system(String name, int size) {
        List<String> nodes =
                IntStream.rangeClosed(1, size).mapToObj(i -> name + i).toList();
        return new SystemInfo(
                name, nodes, Duration.ofMillis(300), Duration.ZERO, Set.of(), Set.of(Kind.values()), true, true, false);
    }

    public static Header header(Set<FaultKind> faults, SystemInfo... systems) {
        return new Header(
                "test", 1, Instant.EPOCH, List.of(systems), null, false, true, faults, null, CheckSettings.DEFAULT);
    }

    /** Every node is up, and these lead. */
    public static ClusterState led(Header header, String... leaders) {
        var state = new ClusterState(header);
        for (String node : header.nodes()) {
            state.accept(new Event.Lifecycle(0, node, 1, Change.STARTED, null, null));
            state.accept(new Event.Lifecycle(0, node, 1, Change.READY, null, null));
        }
        for (String leader : leaders) {
            state.accept(new Event.Observation(1, leader, 1, Kind.LEADER, 1L, null, null, ""));
        }
        return state;
    }
}
