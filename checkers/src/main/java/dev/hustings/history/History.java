package dev.hustings.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's events in the order in which they were recorded. Their times never decrease.
 *
 * @param header null for a history that another tool recorded, which holds operations and faults only
 */
public record History(@Nullable Header header, List<Event> events) {

    public boolean hasOperations() {
        for (Event event : events) {
            if (event instanceof Event.Op) {
                return true;
            }
        }
        return false;
    }
}
