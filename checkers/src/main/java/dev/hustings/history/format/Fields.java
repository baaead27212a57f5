package dev.hustings.history.format;

import dev.hustings.history.Names;
import dev.hustings.history.Values;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of one JSON object, by type. One that is missing or of another type is {@link Malformed}. */
record Fields(Map<?, ?> map) {

    static Malformed wrong(String name, String expected, @Nullable Object found) {
        return new Malformed(
                found == null
                        ? "the field " + name + " is missing; it must be " + expected
                        : "the field " + name + " must be " + expected + ", not " + Values.brief(found));
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object value) {
        if (value == null || !type.isInstance(value)) {
            throw wrong(name, type == Long.class ? "an integer" : "a JSON " + kind(type), value);
        }
        return type.cast(value);
    }

    private static String kind(Class<?> type) {
        return type == Map.class
                ? "object"
                : type == List.class ? "array" : type.getSimpleName().toLowerCase(Locale.ROOT);
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name, String text) {
        return Names.parse(type, text)
                .orElseThrow(() -> wrong(
                        name,
                        "one of " + EnumSet.allOf(type).stream().map(Names::of).toList(),
                        text));
    }

    boolean has(String name) {
        return map.get(name) != null;
    }

    String text(String name) {
        return as(String.class, name, map.get(name));
    }

    @Nullable
    String optionalText(String name) {
        return has(name) ? text(name) : null;
    }

    long whole(String name) {
        return as(Long.class, name, map.get(name));
    }

    int integer(String name) {
        long value = whole(name);
        if (value != (int) value) {
            throw wrong(name, "a 32-bit integer", value);
        }
        return (int) value;
    }

    double real(String name) {
        return as(Number.class, name, map.get(name)).doubleValue();
    }

    boolean flag(String name) {
        return as(Boolean.class, name, map.get(name));
    }

    Duration duration(String name) {
        return Duration.ofNanos(whole(name));
    }

    @Nullable
    Duration optionalDuration(String name) {
        return has(name) ? duration(name) : null;
    }

    <E extends Enum<E>> E constant(String name, Class<E> type) {
        return constant(type, name, text(name));
    }

    <E extends Enum<E>> Set<E> constants(String name, Class<E> type) {
        Set<E> constants = EnumSet.noneOf(type);
        for (String text : texts(name)) {
            constants.add(constant(type, name, text));
        }
        return Collections.unmodifiableSet(constants);
    }

    List<String> texts(String name) {
        List<?> items = as(List.class, name, map.get(name));
        return items.stream().map(item -> as(String.class, name, item)).toList();
    }

    Fields object(String name) {
        return new Fields(as(Map.class, name, map.get(name)));
    }

    List<Fields> objects(String name) {
        List<?> items = as(List.class, name, map.get(name));
        return items.stream().map(item -> new Fields(as(Map.class, name, item))).toList();
    }

    <T> Map<String, T> table(String name, Class<T> type) {
        Map<String, T> table = new LinkedHashMap<>();
        object(name).map.forEach((key, value) -> table.put(String.valueOf(key), as(type, name, value)));
        return Collections.unmodifiableMap(table);
    }
}
