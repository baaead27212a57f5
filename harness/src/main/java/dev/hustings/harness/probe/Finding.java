package dev.hustings.harness.probe;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a probe learnt.
 *
 * @param topic the key of the scenario that it is about
 * @param lines what the nodes printed or answered, as evidence
 * @param change what to do about it
 */
public record Finding(
        Level level,
        String topic,
        String text,
        List<String> lines,
        @Nullable String change) {

    /** A {@code PROBLEM} makes a run worthless. A {@code NOTE} may be harmless. */
    public enum Level {
        OK,
        NOTE,
        PROBLEM
    }

    static Finding ok(String topic, String text, List<String> lines) {
        return new Finding(Level.OK, topic, text, lines, null);
    }

    static Finding note(String topic, String text, List<String> lines, @Nullable String change) {
        return new Finding(Level.NOTE, topic, text, lines, change);
    }

    static Finding problem(String topic, String text, List<String> lines, @Nullable String change) {
        return new Finding(Level.PROBLEM, topic, text, lines, change);
    }

    /** The same, of a service. */
    Finding under(String service) {
        return new Finding(level, service + "." + topic, text, lines, change);
    }
}
