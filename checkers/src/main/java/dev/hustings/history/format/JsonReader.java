package dev.hustings.history.format;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON objects: one a line, or all in one array. */
final class JsonReader {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Histories.MAX_DEPTH)
                    .build())
            .build();

    private final JsonParser json;
    private final Entries entries;
    /** Recent strings, so that a million operations share one "read". */
    private final @Nullable String[] recent = new String[256];

    private boolean inEntry;

    private JsonReader(JsonParser json, Entries entries) {
        this.json = json;
        this.entries = entries;
    }

    static void read(InputStream bytes, Entries entries) throws IOException {
        var in = new Ending(bytes);
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), in)) {
            var reader = new JsonReader(json, entries);
            try {
                reader.entries();
            } catch (JacksonException e) {
                int line = json.currentLocation().getLineNr();
                if (in.ended && (!reader.inEntry || line == entries.line())) {
                    entries.cut(line);
                    return;
                }
                if (!in.ended) {
                    entries.begin(line);
                }
                throw e;
            }
        } catch (JacksonException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw new Malformed("malformed JSON: " + e.getOriginalMessage().replaceAll(" \\([^(]*\\[Source.*", ""));
        }
    }

    private void entries() {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            if (token == JsonToken.START_ARRAY) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    entry();
                }
            } else {
                entry();
            }
        }
    }

    private void entry() {
        entries.begin(json.currentTokenLocation().getLineNr());
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw new Malformed("expected a JSON object, not " + json.getString());
        }
        inEntry = true;
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            entries.put(name, value(json.nextToken()));
        }
        inEntry = false;
        entries.end();
    }

    private @Nullable Object value(JsonToken token) {
        return switch (token) {
            case VALUE_STRING -> shared(json.getString());
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? json.getBigIntegerValue()
                        : (Object) json.getLongValue();
            case VALUE_NUMBER_FLOAT -> json.getDoubleValue();
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>(2);
                for (JsonToken next = json.nextToken(); next != JsonToken.END_ARRAY; next = json.nextToken()) {
                    items.add(value(next));
                }
                yield items;
            }
            case START_OBJECT -> {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                for (String name = json.nextName(); name != null; name = json.nextName()) {
                    map.put(name, value(json.nextToken()));
                }
                yield map;
            }
            default -> null;
        };
    }

    private String shared(String text) {
        int slot = text.hashCode() & (recent.length - 1);
        String known = recent[slot];
        if (known != null && known.equals(text)) {
            return known;
        }
        recent[slot] = text;
        return text;
    }

    /** The parser asks for more only when it has used what it has, so an error after the end is one at the end. */
    private static final class Ending extends FilterInputStream {
        private boolean ended;

        Ending(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            ended = count < 0;
            return count;
        }
    }
}
