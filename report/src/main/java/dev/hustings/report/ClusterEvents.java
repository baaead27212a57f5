package dev.hustings.report;

import dev.hustings.history.Event;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything in a history but its operations, for the page. */
final class ClusterEvents {
    private static final int TEXT_LENGTH = 400;

    private final Axis axis;
    private final Focus focus;

    ClusterEvents(Axis axis, Focus focus) {
        this.axis = axis;
        this.focus = focus;
    }

    /** Every event that changes the cluster, since the page works out its state from them. */
    List<Object> changes(boolean withLines) {
        List<Object> changes = new ArrayList<>();
        for (int i = 0; i < axis.events().size(); i++) {
            Event event = axis.events().get(i);
            Map<String, Object> json = event instanceof Event.Op ? null : toJson(event);
            if (json != null) {
                json.put("time", axis.at(i));
                if (withLines && event instanceof Event.Observation observation) {
                    json.put("line", Text.cut(observation.line(), TEXT_LENGTH));
                }
                changes.add(json);
            }
        }
        return changes;
    }

    Object probes(int budget) {
        List<Event.Probe> probes = new ArrayList<>();
        for (Event event : axis.events()) {
            if (event instanceof Event.Probe probe) {
                probes.add(probe);
            }
        }
        long[] ranks = new long[probes.size()];
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = focus.rank(probes.get(i).invokedAt(), probes.get(i).time(), 1);
        }
        BitSet kept = Focus.nearest(ranks, budget);
        List<Object> rows = new ArrayList<>();
        for (int i = kept.nextSetBit(0); i >= 0; i = kept.nextSetBit(i + 1)) {
            Event.Probe probe = probes.get(i);
            rows.add(Json.row(probe.invokedAt(), probe.time(), probe.node(), probe.outcome(), cut(probe.error())));
        }
        return Json.object("total", probes.size(), "rows", rows);
    }

    private static @Nullable Map<String, Object> toJson(Event event) {
        if (event instanceof Event.Observation e) {
            return Json.object(
                    "type", "observation",
                    "node", e.node(),
                    "incarnation", e.incarnation(),
                    "kind", e.kind(),
                    "term", e.term() == null ? null : e.term().toString(), // A term may not fit a double.
                    "group", e.group(),
                    "candidate", e.candidate());
        } else if (event instanceof Event.Lifecycle e) {
            return Json.object(
                    "type", "lifecycle",
                    "node", e.node(),
                    "incarnation", e.incarnation(),
                    "change", e.change(),
                    "exitCode", e.exitCode());
        } else if (event instanceof Event.Network e) {
            List<Object> links = new ArrayList<>();
            for (Event.Link link : e.links()) {
                links.add(Json.row(link.from(), link.to(), link.cut(), link.loss(), link.delay(), link.degraded()));
            }
            return Json.object("type", "network", "links", links);
        } else if (event instanceof Event.Clock e) {
            return Json.object("type", "clock", "node", e.node(), "offset", e.offset(), "rate", e.rate());
        } else if (event instanceof Event.Disk e) {
            return Json.object("type", "disk", "node", e.node(), "condition", e.condition());
        } else if (event instanceof Event.Fault e) {
            return Json.object(
                    "type", "fault", "id", e.id(), "kind", e.kind(), "action", e.action(), "text", cut(e.text()));
        } else if (event instanceof Event.Effect e) {
            return Json.object("type", "effect", "fault", e.fault(), "counts", e.counts());
        } else if (event instanceof Event.Starved e) {
            return Json.object("type", "starved", "duration", e.duration());
        } else if (event instanceof Event.Expectation e) {
            return Json.object("type", "expectation", "met", e.met(), "text", cut(e.text()));
        } else if (event instanceof Event.Mark e) {
            return Json.object("type", "mark", "turn", e.turn(), "text", cut(e.text()));
        }
        return null;
    }

    private static @Nullable String cut(@Nullable String text) {
        return text == null ? null : Text.cut(text, TEXT_LENGTH);
    }
}
