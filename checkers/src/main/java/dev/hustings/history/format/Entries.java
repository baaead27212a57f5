package dev.hustings.history.format;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's entries into events, whatever their syntax. A reader calls {@link #begin}, {@link #put} for each
 * field, and {@link #end}. An operation's fields have slots of their own, since a file may hold millions.
 */
final class Entries {
    private static final List<String> SLOTS = List.of("time", "process", "type", "f", "key", "value", "node", "error");
    private static final int TIME = 0;
    private static final int PROCESS = 1;
    private static final int TYPE = 2;
    private static final int F = 3;
    private static final int KEY = 4;
    private static final int VALUE = 5;
    private static final int NODE = 6;
    private static final int ERROR = 7;

    private final List<Event> events = new ArrayList<>();
    private int[] lines = new int[256];
    private @Nullable Header header;
    private OptionalInt cutLine = OptionalInt.empty();
    private boolean mayEndMidValue;
    private long latest;
    private int faults;

    private int line;
    private final @Nullable Object[] slots = new Object[SLOTS.size()];
    private int filled;
    private final Map<String, @Nullable Object> others = new HashMap<>();

    /** The slot of the field with this name, or -1. */
    static int slot(String name) {
        return SLOTS.indexOf(name);
    }

    /** The line to blame for an error. */
    int line() {
        return line;
    }

    void begin(int line) {
        this.line = line;
        filled = 0;
        others.clear();
    }

    void put(String name, @Nullable Object value) {
        put(slot(name), name, value);
    }

    void put(int slot, String name, @Nullable Object value) {
        if (slot < 0) {
            others.put(name, value);
            return;
        }
        if ((filled & 1 << slot) != 0) {
            throw new Malformed("the field " + name + " appears twice");
        }
        filled |= 1 << slot;
        slots[slot] = value;
    }

    private @Nullable Object get(int slot) {
        return (filled & 1 << slot) == 0 ? null : slots[slot];
    }

    void end() {
        if (header != null) {
            add("op".equals(others.get("event")) ? op() : EventDecoder.event(fields()));
        } else if (!others.isEmpty() && others.containsKey("format") && get(TYPE) == null) {
            if (!events.isEmpty()) {
                throw new Malformed("a run's header must be the first line");
            }
            header = EventDecoder.header(fields());
        } else if (get(PROCESS) instanceof String name && name.equals("nemesis")) {
            String f = String.valueOf(get(F));
            Object value = get(VALUE);
            add(new Event.Fault(time(), ++faults, null, f, List.of(), value == null ? f : f + " " + text(value)));
        } else if (!others.isEmpty() && others.containsKey("event") && get(TYPE) == null) {
            throw new Malformed("this is an event of a run, but the run's header is not the first line");
        } else {
            add(op());
        }
    }

    private Fields fields() {
        for (int slot = 0; slot < slots.length; slot++) {
            others.put(SLOTS.get(slot), get(slot));
        }
        return new Fields(others);
    }

    private Op op() {
        if (!(get(PROCESS) instanceof Long process) || process != process.intValue()) {
            throw Fields.wrong("process", "a 32-bit integer or nemesis", get(PROCESS));
        }
        if (!(get(F) instanceof String f)) {
            throw Fields.wrong("f", "a name", get(F));
        }
        Object node = get(NODE);
        Object error = get(ERROR);
        return new Op(
                time(),
                process.intValue(),
                type(get(TYPE)),
                f,
                get(KEY),
                get(VALUE),
                node == null ? null : text(node),
                error == null ? null : text(error));
    }

    private static Op.Type type(@Nullable Object name) {
        return switch (name instanceof String text ? text : "") {
            case "invoke" -> Op.Type.INVOKE;
            case "ok" -> Op.Type.OK;
            case "fail" -> Op.Type.FAIL;
            case "info" -> Op.Type.INFO;
            default -> throw Fields.wrong("type", "invoke, ok, fail or info", name);
        };
    }

    /** The order of the entries is what counts: Jepsen's threads stamp them slightly out of order, or not at all. */
    private long time() {
        if (get(TIME) instanceof Long time && time > latest) {
            latest = time;
        }
        return latest;
    }

    private static String text(Object value) {
        return value instanceof String text ? text : Values.brief(value);
    }

    private void add(Event event) {
        if (events.size() == lines.length) {
            lines = Arrays.copyOf(lines, lines.length * 2);
        }
        lines[events.size()] = line;
        events.add(event);
    }

    /** The file ends in the middle of this line. */
    void cut(int line) {
        if (header == null && events.isEmpty()) {
            this.line = line;
            throw new Malformed("the file ends in the middle of its first entry");
        }
        cutLine = OptionalInt.of(line);
    }

    void endsInValue() {
        mayEndMidValue = true;
    }

    HistoryFile toFile(Path path) {
        return new HistoryFile(
                path, new History(header, Collections.unmodifiableList(events)), lines, cutLine, mayEndMidValue);
    }
}
