package dev.hustings.checkers.linear;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Pairs invocations with completions, and splits them by key. A history is linearizable exactly if each key's part is
 * (Herlihy and Wing's locality).
 */
final class Pairing {
    private final List<Event> events;
    private final boolean tuples;
    private final Interner keys;
    private final Interner processes;
    private final List<Calls> parts = new ArrayList<>();

    // By process: its open operation's number plus one, or 0; and that operation's part.
    private final Ints openOp = new Ints();
    private final Ints openPart = new Ints();

    private Pairing(List<Event> events, boolean tuples) {
        this.events = events;
        this.tuples = tuples;
        keys = new Interner(events.size());
        processes = new Interner(events.size());
    }

    /**
     * The operations of each key, in the order in which the keys first appear.
     *
     * @param tuples whether values are Jepsen's {@code [key value]}
     */
    static List<Calls> of(List<Event> events, boolean tuples) {
        var pairing = new Pairing(events, tuples);
        for (int index = 0; index < events.size(); index++) {
            if (events.get(index) instanceof Op op) {
                pairing.add(index, op);
            }
        }
        return pairing.parts;
    }

    private void add(int index, Op event) {
        int process = processes.id(event.process());
        if (process == openOp.size()) {
            openOp.add(0);
            openPart.add(0);
        }
        int open = openOp.get(process) - 1;
        if (event.type() == Op.Type.INVOKE) {
            if (open >= 0) {
                String earlier = parts.get(openPart.get(process)).text(open);
                throw refuse(index, event, "invokes " + event.f() + " while its " + earlier + " is still open");
            }
            int part = part(key(index, event));
            openPart.set(process, part);
            openOp.set(process, parts.get(part).invoke(index, event.f(), value(event)) + 1);
            return;
        }
        if (open < 0) {
            throw refuse(index, event, "completes a " + event.f() + " that it never invoked");
        }
        Calls calls = parts.get(openPart.get(process));
        if (!event.f().equals(calls.f(open))) {
            throw refuse(index, event, "completes a " + event.f() + ", but invoked a " + calls.f(open));
        }
        boolean namesKey = tuples ? event.type() == Op.Type.OK : event.key() != null;
        if (namesKey && !Objects.equals(key(index, event), calls.key())) {
            throw refuse(index, event, "completes on another key than " + Values.brief(calls.key()));
        }
        calls.complete(open, index, event.type(), event.type() == Op.Type.OK ? value(event) : null);
        openOp.set(process, 0);
    }

    private int part(@Nullable Object key) {
        if (parts.size() == 1 && Objects.equals(key, parts.get(0).key())) {
            return 0;
        }
        int part = keys.id(key);
        if (part == parts.size()) {
            // Most histories have one key, so the first has room for everything.
            parts.add(new Calls(events, key, part == 0 && !tuples ? events.size() / 2 + 1 : 16));
        }
        return part;
    }

    private @Nullable Object key(int index, Op event) {
        if (!tuples) {
            return event.key();
        }
        if (event.value() instanceof List<?> tuple && tuple.size() == 2) {
            return tuple.get(0);
        }
        throw refuse(index, event, "has " + Values.brief(event.value()) + " in place of a [key value] tuple");
    }

    private @Nullable Object value(Op event) {
        return tuples && event.value() instanceof List<?> tuple ? tuple.get(1) : event.value();
    }

    private static InconsistentHistoryException refuse(int index, Op event, String what) {
        return new InconsistentHistoryException(index, "process " + event.process() + " " + what);
    }
}
