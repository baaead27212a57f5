package dev.hustings.systems.maelstrom;

import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The requests and replies of Maelstrom's lin-kv workload. All of a scenario's clients share one. */
final class LinKv {
    private static final int ABSENT = 20;
    private static final int MISMATCH = 22;
    /** The codes that say that a request did not and will not happen. */
    private static final Set<Integer> DEFINITE = Set.of(1, 10, 11, 12, 14, ABSENT, 21, MISMATCH, 30);
    /** Above the workload's keys. */
    private static final long FIRST_NAMED_KEY = 1_000_000_000;

    private final Map<String, Long> namedKeys = new HashMap<>();
    /** Never used twice, so that no late reply can pass for the answer to another request. */
    private long lastId;

    synchronized Map<String, @Nullable Object> request(Operation operation) {
        Map<String, @Nullable Object> body = new LinkedHashMap<>();
        body.put("type", operation.f());
        body.put("msg_id", ++lastId);
        // Maelstrom's own keys are numbers, and programs in typed languages rely on that.
        body.put(
                "key",
                operation.key() instanceof String name
                        ? namedKeys.computeIfAbsent(name, unused -> FIRST_NAMED_KEY + namedKeys.size())
                        : operation.key());
        if (operation.f().equals(Operation.CAS)) {
            body.put("from", operation.from());
            body.put("to", operation.to());
        } else if (!operation.isRead()) {
            body.put("value", operation.value());
        }
        return body;
    }

    static Outcome outcome(Operation operation, Message reply) {
        Map<?, ?> body = reply.body();
        if (reply.type().equals(operation.f() + "_ok") && (!operation.isRead() || body.containsKey("value"))) {
            return operation.isRead() ? new Outcome.Ok(body.get("value")) : Outcome.OK;
        }
        if (!reply.type().equals("error") || !(body.get("code") instanceof Integer code)) {
            return new Outcome.Unknown("not an answer to " + operation.f() + ": " + body);
        }
        String reason = "error " + code + (body.get("text") instanceof String text ? ": " + text : "");
        if (code == ABSENT && operation.isRead()) {
            return new Outcome.Ok(null);
        } else if ((code == ABSENT || code == MISMATCH) && operation.f().equals(Operation.CAS)) {
            return new Outcome.Failed(reason);
        }
        return DEFINITE.contains(code) ? new Outcome.Refused(reason) : new Outcome.Unknown(reason);
    }
}
