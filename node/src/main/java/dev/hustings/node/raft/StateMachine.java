package dev.hustings.node.raft;

import java.util.HashMap;
import java.util.Map;

/** The keys and values. Nodes that apply the same commands in the same order hold the same ones (section 2). */
final class StateMachine {
    private final Map<String, String> values = new HashMap<>();
    private long appliedIndex;

    long appliedIndex() {
        return appliedIndex;
    }

    Reply applyNext(Log log) {
        Command command = log.get(++appliedIndex).command();
        if (command instanceof Request.Put put) {
            values.put(put.key(), put.value());
        } else if (command instanceof Request.CompareAndSet cas
                && !values.replace(cas.key(), cas.expected(), cas.value())) {
            return new Reply.Mismatch();
        }
        return new Reply.Written();
    }

    Reply read(String key) {
        String value = values.get(key);
        return value == null ? new Reply.Absent() : new Reply.Value(value);
    }
}
