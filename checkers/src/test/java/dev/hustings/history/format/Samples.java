package dev.hustings.history.format;

import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.SystemInfo;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Histories and values to write and read. */
final class Samples {
    private static final List<String> PIECES = List.of(
            "a", "nil", "1", " ", "\"", "\\", "\n", "\r", "\t", "\0", ";", "#_", "}", "é", "\u2028", "😀", "\ufffd",
            "\ud800");

    static final Header HEADER = new Header(
            "a \"run\"",
            Long.MIN_VALUE,
            Instant.parse("2027-01-31T12:00:00.123456789Z"),
            List.of(new SystemInfo(
                    "raft",
                    List.of("n1", "n2"),
                    Duration.ofMillis(300),
                    Duration.ofSeconds(1),
                    Set.of(SystemInfo.Feature.PRE_VOTE),
                    Set.of(Event.Observation.Kind.LEADER, Event.Observation.Kind.VOTE),
                    true,
                    true,
                    false)),
            "cas-register",
            true,
            false,
            Set.of(FaultKind.POWER_LOSS, FaultKind.KILL),
            Duration.ofSeconds(1),
            new CheckSettings(Duration.ofSeconds(5), null, Duration.ofMinutes(2), Map.of("rejoin", false)));

    static final List<Event> EVERY_KIND = List.of(
            new Event.Mark(0, Event.Mark.Turn.BEGAN, ""),
            new Op(1, 0, Op.Type.INVOKE, "cas", 0L, List.of(1L, 2L), "n1", null),
            new Op(2, 0, Op.Type.INFO, "cas", 0L, null, "n1", "timed out"),
            new Event.Probe(3, 2, "n1", Event.Probe.Outcome.REDIRECTED, "n2 leads"),
            new Event.Observation(4, "n1", 2, Event.Observation.Kind.VOTE, 7L, "g", "n2", "voted \u001b[0m"),
            new Event.Observation(4, "n1", 2, Event.Observation.Kind.LEADER, null, null, null, "leads"),
            new Event.Lifecycle(5, "n2", 1, Event.Lifecycle.Change.EXITED, 137, "last\nlines"),
            new Event.Network(6, List.of(new Event.Link("n1", "clients", true, 0.25, 9, false))),
            new Event.Clock(7, "n1", -5, 1.0e-3),
            new Event.Disk(8, "n1", Event.Disk.Condition.SLOW_SYNC),
            new Event.Fault(9, 1, FaultKind.KILL, "kill", List.of("n1"), "kill n1"),
            new Event.Fault(9, 2, null, "heal", List.of(), "heal all"),
            new Event.Effect(10, 1, Map.of("processes-signalled", 1L)),
            new Event.Starved(11, 3),
            new Event.Expectation(12, true, "a leader"));

    private Samples() {}

    static String text(Random random) {
        var text = new StringBuilder();
        for (int i = random.nextInt(5); i > 0; i--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    static Object value(Random random, int depth) {
        return switch (random.nextInt(depth > 2 ? 5 : 7)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 -> Math.scalb(random.nextGaussian(), random.nextInt(200) - 100);
            case 4 -> text(random);
            case 5 -> {
                List<Object> items = new ArrayList<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    items.add(value(random, depth + 1));
                }
                yield items;
            }
            default -> {
                Map<String, Object> map = new LinkedHashMap<>();
                for (int i = random.nextInt(3); i > 0; i--) {
                    // JSON parsers refuse half a surrogate pair in a name.
                    map.put(text(random).replace("\ud800", ""), value(random, depth + 1));
                }
                yield map;
            }
        };
    }

    /** Invocations with any values, on no key. */
    static List<Event> invocations(Random random, int count) {
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String f = random.nextBoolean() ? "write" : text(random);
            events.add(new Op(i, i, Op.Type.INVOKE, f, null, value(random, 0), text(random), text(random)));
        }
        return events;
    }

    static byte[] jsonLines(History history) {
        var bytes = new ByteArrayOutputStream();
        try (var writer = new HistoryWriter(bytes, history.header())) {
            history.events().forEach(writer::write);
        }
        return bytes.toByteArray();
    }

    static HistoryFile load(String text) {
        return load(text.getBytes(StandardCharsets.UTF_8));
    }

    static HistoryFile load(byte[] bytes) {
        return load(new ByteArrayInputStream(bytes));
    }

    static HistoryFile load(InputStream in) {
        try {
            return Histories.load(Path.of("h"), in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
