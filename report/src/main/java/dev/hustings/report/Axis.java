package dev.hustings.report;

import dev.hustings.history.Event;
import dev.hustings.history.History;
import java.util.List;

/**
 * Where a history's events lie on the timeline.
 *
 * @param timed false for a history without times, whose events then lie at their indexes
 */
record Axis(List<Event> events, boolean timed, long start, long end) {

    static Axis of(History history) {
        List<Event> events = history.events();
        long first = events.isEmpty() ? 0 : events.get(0).time();
        long last = events.isEmpty() ? 0 : events.get(events.size() - 1).time();
        if (history.header() != null) {
            return new Axis(events, true, 0, last);
        }
        return last > first ? new Axis(events, true, first, last) : new Axis(events, false, 0, events.size());
    }

    long at(int event) {
        return timed ? events.get(event).time() : event;
    }
}
