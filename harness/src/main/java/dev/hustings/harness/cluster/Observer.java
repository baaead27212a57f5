package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.harness.text.Groups;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation.Kind;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Turns one system's log lines into observations. */
final class Observer {
    private static final int MAX_LINE = 500;

    private final SystemSpec.Log log;
    private final Recorder recorder;
    /** An id keeps the first meaning that it is given, so one candidate never looks like two. */
    private final Map<String, String> nodeOfId = new ConcurrentHashMap<>();

    Observer(SystemSpec.Log log, Recorder recorder) {
        this.log = log;
        this.recorder = recorder;
    }

    void alias(String id, String node) {
        nodeOfId.putIfAbsent(id, node);
    }

    /** Records what the line says, and returns whether it said anything. */
    boolean read(String node, int incarnation, String line) {
        if (log.id() != null) {
            Matcher own = log.id().matcher(line);
            if (own.find() && own.group("id") != null) {
                alias(own.group("id"), node);
            }
        }
        boolean role = false;
        boolean any = false;
        for (SystemSpec.Sign sign : log.signs()) {
            // A line gives one role at most, but a candidate's may also give its vote.
            if (role && sign.kind() != Kind.VOTE) {
                continue;
            }
            Matcher match = sign.pattern().matcher(line);
            if (match.find()) {
                record(node, incarnation, sign.kind(), match, line);
                role |= sign.kind() != Kind.VOTE;
                any = true;
            }
        }
        return any;
    }

    private void record(String node, int incarnation, Kind kind, Matcher match, String line) {
        String id = Groups.of(match, "candidate");
        Long term = term(match, log.termRadix(), node, line, recorder);
        recorder.record(time -> new Event.Observation(
                time,
                node,
                incarnation,
                kind,
                term,
                Groups.of(match, "group"),
                id == null ? null : nodeOfId.computeIfAbsent(id, same -> same),
                brief(line)));
    }

    /** The match's term. One that is no number stops the run, since the scenario is wrong. */
    static @Nullable Long term(Matcher match, int radix, String node, String line, Recorder recorder) {
        String digits = Groups.of(match, "term");
        try {
            return digits == null ? null : Long.valueOf(digits.replaceFirst("^0[xX]", ""), radix);
        } catch (NumberFormatException e) {
            recorder.stop(Stopped.gaveUp("the term '" + digits + "' is no number in base " + radix
                    + "; correct the pattern or 'term-radix'. " + node + " said: " + line));
            return null;
        }
    }

    static String brief(String line) {
        return line.substring(0, Math.min(line.length(), MAX_LINE));
    }
}
