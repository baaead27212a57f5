package dev.hustings.checkers.linear;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import dev.hustings.history.format.EdnReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Histories in shorthand. An event is {@code PROCESS TYPE F VALUE}; the type "did" is an invocation and its ok. */
final class Script {
    private Script() {}

    static History of(String... lines) {
        List<Event> events = new ArrayList<>();
        for (String line : lines) {
            String[] words = line.split(" ", 4);
            int process = Integer.parseInt(words[0]);
            Object value = words.length < 4 ? null : EdnReader.value(words[3]);
            if (words[1].equals("did")) {
                boolean reads = words[2].equals("read") || words[2].equals("get");
                add(events, process, Op.Type.INVOKE, words[2], reads ? null : value);
                add(events, process, Op.Type.OK, words[2], value);
            } else {
                add(events, process, Op.Type.valueOf(words[1].toUpperCase(Locale.ROOT)), words[2], value);
            }
        }
        return new History(null, events);
    }

    private static void add(List<Event> events, int process, Op.Type type, String f, Object value) {
        events.add(new Op(events.size(), process, type, f, null, value, "n" + process, null));
    }
}
