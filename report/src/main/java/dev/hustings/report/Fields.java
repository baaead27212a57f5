package dev.hustings.report;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object. Asking for a key that is missing or of another type throws an exception that names it. */
record Fields(Map<?, ?> map) {

    boolean has(String key) {
        return map.get(key) != null;
    }

    String text(String key) {
        return as(String.class, "a string", key, map.get(key));
    }

    @Nullable
    String optionalText(String key) {
        return has(key) ? text(key) : null;
    }

    long number(String key) {
        return as(Number.class, "a number", key, map.get(key)).longValue();
    }

    Fields object(String key) {
        return new Fields(as(Map.class, "an object", key, map.get(key)));
    }

    List<String> texts(String key) {
        return list(key).stream()
                .map(item -> as(String.class, "a list of strings", key, item))
                .toList();
    }

    <T> List<T> objects(String key, Function<Fields, T> reader) {
        return list(key).stream()
                .map(item -> reader.apply(new Fields(as(Map.class, "a list of objects", key, item))))
                .toList();
    }

    private List<?> list(String key) {
        return as(List.class, "a list", key, map.get(key));
    }

    private static <T> T as(Class<T> type, String description, String key, @Nullable Object value) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException("\"" + key + "\" should be " + description);
        }
        return type.cast(value);
    }
}
