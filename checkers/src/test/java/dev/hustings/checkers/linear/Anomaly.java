package dev.hustings.checkers.linear;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.List;

/** Makes a register's valid history invalid, although each read, taken alone, has a write that it could have seen. */
public enum Anomaly {
    /** Two concurrent writes complete; one read then sees the first, and the next sees the second. */
    DISAGREEING_READS,
    /** A crashed write is seen early in the history, and again late. */
    CRASHED_WRITE_TWICE;

    /** Planted operations use processes and values from here up. */
    static final int FIRST = 1_000_000;

    private static final long ONE = FIRST;
    private static final long OTHER = FIRST + 1;

    public History plantIn(History history) {
        if (this == CRASHED_WRITE_TWICE) {
            return seenTimes(history, 1, 2);
        }
        List<Event> events = new ArrayList<>(history.events());
        Object key = ((Op) events.get(0)).key();
        events.addAll(
                events.size() * 9 / 10,
                List.of(
                        op(0, Op.Type.INVOKE, "write", key, ONE),
                        op(1, Op.Type.INVOKE, "write", key, OTHER),
                        op(0, Op.Type.OK, "write", key, ONE),
                        op(1, Op.Type.OK, "write", key, OTHER),
                        op(0, Op.Type.INVOKE, "read", key, null),
                        op(0, Op.Type.OK, "read", key, ONE),
                        op(1, Op.Type.INVOKE, "read", key, null),
                        op(1, Op.Type.OK, "read", key, OTHER)));
        return new History(null, events);
    }

    /**
     * Adds crashed writes of a new value, and reads of it far apart. Each read spans a write that hides the value
     * again, so the history stays valid exactly if there are writes enough.
     */
    static History seenTimes(History history, int writes, int reads) {
        List<Event> events = new ArrayList<>(history.events());
        Object key = ((Op) events.get(0)).key();
        for (int read = reads; read > 0; read--) {
            int end = history.events().size() * 9 / 10 * read / reads;
            while (!(events.get(end) instanceof Op op
                    && op.type() == Op.Type.OK
                    && op.f().equals("write"))) {
                end--;
            }
            int begin = end - 1;
            while (((Op) events.get(begin)).process() != ((Op) events.get(end)).process()) {
                begin--;
            }
            events.add(end + 1, op(0, Op.Type.OK, "read", key, ONE));
            events.add(begin, op(0, Op.Type.INVOKE, "read", key, null));
        }
        for (int write = 1; write <= writes; write++) {
            events.add(0, op(write, Op.Type.INFO, "write", key, ONE));
            events.add(0, op(write, Op.Type.INVOKE, "write", key, ONE));
        }
        return new History(null, events);
    }

    private static Op op(int process, Op.Type type, String f, Object key, Object value) {
        return new Op(0, FIRST + process, type, f, key, value, null, null);
    }
}
