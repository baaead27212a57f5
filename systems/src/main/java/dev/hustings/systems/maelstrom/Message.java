package dev.hustings.systems.maelstrom;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/** One line of the protocol. It is passed on as the text that it came in, so that no number or name changes. */
record Message(String text, String dest, Map<?, ?> body, boolean hasId) {
    private static final JSON READER =
            JSON.builder().disable(JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS).build();

    /** Empty unless the line is one JSON object with a {@code dest} and a {@code body}. */
    static Optional<Message> parse(String line) {
        String text = line.strip();
        try {
            List<Object> values =
                    text.startsWith("{") ? READER.anySequenceFrom(text).readAll() : List.of();
            return values.size() == 1
                            && values.get(0) instanceof Map<?, ?> all
                            && all.get("dest") instanceof String dest
                            && all.get("body") instanceof Map<?, ?> body
                    ? Optional.of(new Message(text, dest, body, all.containsKey("id")))
                    : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    static Message of(String src, String dest, Map<?, ?> body) {
        return new Message(JSON.std.asString(Map.of("src", src, "dest", dest, "body", body)), dest, body, false);
    }

    String type() {
        return String.valueOf(body.get("type"));
    }

    /** The text with the {@code id} that Maelstrom gives to every message, and that some programs insist on. */
    String numbered(long id) {
        return hasId ? text : "{\"id\":" + id + "," + text.substring(1);
    }
}
