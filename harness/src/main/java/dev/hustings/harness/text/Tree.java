package dev.hustings.harness.text;

import dev.hustings.history.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * An immutable piece of a scenario: a text, a list or a map. It knows its place, so each way to read it refuses a wrong
 * value with the file, the line and what was expected.
 */
public final class Tree {
    private final Place place;
    private final String label;
    private final @Nullable String text;
    private final @Nullable List<Tree> items;
    private final @Nullable Map<String, Tree> entries;

    private Tree(
            Place place,
            String label,
            @Nullable String text,
            @Nullable List<Tree> items,
            @Nullable Map<String, Tree> entries) {
        this.place = place;
        this.label = label;
        this.text = text;
        this.items = items;
        this.entries = entries;
    }

    /** Builds a tree from maps, collections, durations, enums, trees, and anything else as its string. */
    public static Tree of(Place place, String label, Object value) {
        if (value instanceof Tree tree) {
            return tree;
        } else if (value instanceof Map<?, ?> map) {
            Map<String, Tree> entries = new LinkedHashMap<>();
            map.forEach((key, each) -> entries.put(key.toString(), of(place, key.toString(), each)));
            return new Tree(place, label, null, null, Collections.unmodifiableMap(entries));
        } else if (value instanceof Collection<?> all) {
            return new Tree(
                    place,
                    label,
                    null,
                    all.stream().map(each -> of(place, label, each)).toList(),
                    null);
        }
        String text = value instanceof Duration duration
                ? Durations.format(duration)
                : value instanceof Enum<?> constant ? Names.of(constant) : value.toString();
        return new Tree(place, label, text, null, null);
    }

    public Place place() {
        return place;
    }

    public boolean isText() {
        return text != null;
    }

    public boolean isMap() {
        return entries != null;
    }

    /** Refuses this value, naming its key. */
    public ScenarioException error(String message) {
        return place.error(label.isEmpty() ? message : label + ": " + message);
    }

    private ScenarioException expected(String what) {
        String found = text == null ? isMap() ? "a map" : "a list" : text.isEmpty() ? "nothing" : "'" + text + "'";
        return error("expected " + what + ", but found " + found);
    }

    /** The text, which may be empty. */
    public String rawText() {
        if (text == null) {
            throw expected("text");
        }
        return text;
    }

    public String text() {
        if (text == null || text.isEmpty()) {
            throw expected("text");
        }
        return text;
    }

    /** The items of a list; anything else is a list of one. */
    public List<Tree> list() {
        if ("".equals(text)) {
            throw expected("a value or a list");
        }
        return items != null ? items : List.of(this);
    }

    public Map<String, Tree> map() {
        if (entries == null) {
            throw expected("keys and values");
        }
        return entries;
    }

    /** Refuses a map with any other key. */
    public Tree only(String... keys) {
        return only(List.of(keys));
    }

    public Tree only(Collection<String> keys) {
        map().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.place.unknown("key", key, keys);
            }
        });
        return this;
    }

    public Optional<Tree> find(String key) {
        return Optional.ofNullable(map().get(key));
    }

    public Tree get(String key) {
        return find(key).orElseThrow(() -> error("'" + key + "' is missing"));
    }

    public <T> T get(String key, Function<Tree, T> read, T otherwise) {
        return find(key).map(read).orElse(otherwise);
    }

    public <T> @Nullable T orNull(String key, Function<Tree, T> read) {
        return find(key).map(read).orElse(null);
    }

    /** This map, or else a map that has this under the key: {@code etcd} is short for {@code {use: etcd}}. */
    public Tree orUnder(String key) {
        return isMap() ? this : of(place, label, Map.of(key, this));
    }

    public long whole(long min, long max) {
        try {
            long value = Long.parseLong(rawText().replace("_", ""));
            if (value >= min && value <= max) {
                return value;
            }
        } catch (NumberFormatException e) {
            // refused below
        }
        throw expected(min == Long.MIN_VALUE ? "a whole number" : "a whole number from " + min + " to " + max);
    }

    public int integer(int min, int max) {
        return (int) whole(min, max);
    }

    public int port() {
        return integer(1, 65535);
    }

    /** A number, or a percentage. */
    public double number(double min, double max) {
        String digits = rawText().replaceFirst("\\s*%$", "");
        if (digits.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")) {
            double value = Double.parseDouble(digits) / (digits.equals(text) ? 1 : 100);
            if (value >= min && value <= max) {
                return value;
            }
        }
        throw expected("a number from " + min + " to " + max);
    }

    public boolean flag() {
        return switch (rawText().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw expected("true or false");
        };
    }

    public Duration signedDuration() {
        return Durations.parse(rawText()).orElseThrow(() -> expected(Durations.EXAMPLE));
    }

    public Duration duration() {
        Duration duration = signedDuration();
        if (duration.isNegative()) {
            throw expected("a duration that is not negative");
        }
        return duration;
    }

    public Duration positiveDuration() {
        Duration duration = signedDuration();
        if (duration.toMillis() < 1) {
            throw expected("a duration of at least 1ms");
        }
        return duration;
    }

    public Pattern pattern() {
        try {
            return Pattern.compile(text());
        } catch (PatternSyntaxException e) {
            String advice = text().contains("(?P<") ? "; name a group as (?<term>...), without the P" : "";
            throw error("not a regular expression: " + e.getDescription() + advice);
        }
    }

    public String oneOf(String what, Collection<String> valid) {
        if (!valid.contains(text())) {
            throw place.unknown(what, text(), valid);
        }
        return text();
    }

    public <E extends Enum<E>> E constant(String what, Class<E> type) {
        List<String> names =
                Arrays.stream(type.getEnumConstants()).map(Names::of).toList();
        return type.getEnumConstants()[names.indexOf(oneOf(what, names))];
    }

    /** This map with one key set, or removed if the value is null. */
    public Tree with(String key, @Nullable Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(map());
        if (value == null) {
            changed.remove(key);
        } else {
            changed.put(key, of(Place.JAVA, key, value));
        }
        return of(place, label, changed);
    }

    /** This with the other laid over it. Maps merge key by key, {@code args} add up, and anything else is replaced. */
    public Tree merge(Tree other) {
        if (!isMap() || !other.isMap()) {
            return other;
        }
        Map<String, Tree> merged = new LinkedHashMap<>(map());
        other.map()
                .forEach((key, value) -> merged.merge(key, value, (old, added) -> {
                    if (!key.equals("args")) {
                        return old.merge(added);
                    }
                    List<Tree> args = new ArrayList<>(old.words());
                    args.addAll(added.words());
                    return of(added.place, key, args);
                }));
        return of(other.map().isEmpty() ? place : other.place, label.isEmpty() ? other.label : label, merged);
    }

    /** The words of a command: the items of a list, or a text split at spaces outside quotes. */
    public List<Tree> words() {
        return text == null
                ? list()
                : Words.split(text).orElseThrow(() -> error("a quote is never closed")).stream()
                        .map(word -> of(place, label, word))
                        .toList();
    }

    /** This with every text changed. */
    public Tree replace(UnaryOperator<String> change) {
        return of(place, label, text != null ? change.apply(text) : children(each -> each.replace(change)));
    }

    /** As plain strings, lists and maps. */
    public Object plain() {
        return text != null ? text : children(Tree::plain);
    }

    private Object children(Function<Tree, Object> change) {
        if (items != null) {
            return items.stream().map(change).toList();
        }
        Map<String, Object> changed = new LinkedHashMap<>();
        map().forEach((key, value) -> changed.put(key, change.apply(value)));
        return changed;
    }
}
