package dev.hustings.report;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Header;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stretches, once a run has begun, in which a group had no leader that the checks would count. */
final class Leaderless {
    private Leaderless() {}

    static List<Object> toJson(Header header, Axis axis) {
        List<Object> stretches = new ArrayList<>();
        Set<@Nullable String> groups = groups(header, axis.events());
        Map<@Nullable String, Long> since = new HashMap<>();
        ClusterState state = new ClusterState(header);
        boolean begun = false;
        for (Event event : axis.events()) {
            if (event instanceof Event.Op || event instanceof Event.Probe) {
                continue;
            }
            state.accept(event);
            begun |= event instanceof Event.Mark mark && mark.turn() == Turn.BEGAN;
            Set<@Nullable String> touched = event instanceof Event.Observation claim && groups.contains(claim.group())
                    ? Collections.<@Nullable String>singleton(claim.group())
                    : groups;
            for (String group : touched) {
                if (begun && state.effectiveClaim(group).isEmpty()) {
                    since.putIfAbsent(group, event.time());
                } else if (since.containsKey(group)) {
                    stretches.add(Json.object("group", group, "from", since.remove(group), "to", event.time()));
                }
            }
        }
        for (Map.Entry<@Nullable String, Long> open : since.entrySet()) {
            stretches.add(Json.object("group", open.getKey(), "from", open.getValue(), "to", axis.end(), "open", true));
        }
        return stretches;
    }

    /** The groups of the system under test, or only null if it has none. */
    private static Set<@Nullable String> groups(Header header, List<Event> events) {
        Set<@Nullable String> groups = new HashSet<>();
        for (Event event : events) {
            if (event instanceof Event.Observation claim
                    && claim.group() != null
                    && header.subject().nodes().contains(claim.node())) {
                groups.add(claim.group());
            }
        }
        if (groups.isEmpty()) {
            groups.add(null);
        }
        return groups;
    }
}
