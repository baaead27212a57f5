package dev.hustings.history;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scenario's changes to the checks. Null leaves a limit at its default.
 *
 * @param electWithin how long a calm stretch may go without a leader
 * @param grace how long two nodes may both lead where there are no terms
 * @param timeout how long the search for a linearization may take
 * @param switches checks, by name, that are forced on (true) or off (false)
 */
public record CheckSettings(
        @Nullable Duration electWithin,
        @Nullable Duration grace,
        @Nullable Duration timeout,
        Map<String, Boolean> switches) {

    public static final CheckSettings DEFAULT = new CheckSettings(null, null, null, Map.of());
}
