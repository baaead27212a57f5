package dev.hustings.harness.client;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a client is asked to do. Keys and values are whole numbers ({@code Long}) or strings.
 *
 * @param f {@code read}, {@code write}, {@code cas}, or whatever else the workload's model knows
 * @param value for {@code cas}, the list of the old and the new value
 */
public record Operation(
        String f, @Nullable Object key, @Nullable Object value) {
    public static final String READ = "read";
    public static final String WRITE = "write";
    public static final String CAS = "cas";
    /** Puts the value in the set that the key names. */
    public static final String ADD = "add";
    /** Reads the whole set, as a list. A stale answer would look like a loss. The history calls it a read. */
    public static final String ELEMENTS = "elements";

    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9][0-9]{0,18}");

    public static Operation cas(Object key, Object from, Object to) {
        return new Operation(CAS, key, Arrays.asList(from, to));
    }

    /** The usual {@link Workload#probe}: a write to the key {@code probe}. */
    public static Operation probe(long number) {
        return new Operation(WRITE, "probe", number);
    }

    /** The value that a text stands for, for a client of a system that stores text. */
    public static Object parse(String text) {
        return WHOLE.matcher(text).matches() && new BigInteger(text).bitLength() < Long.SIZE
                ? (Object) Long.valueOf(text)
                : text;
    }

    public boolean isRead() {
        return f.equals(READ) || f.equals(ELEMENTS);
    }

    /** The value that a compare-and-set expects. */
    public @Nullable Object from() {
        return f.equals(CAS) && value instanceof List<?> pair ? pair.get(0) : null;
    }

    /** The value that this stores. */
    public @Nullable Object to() {
        return f.equals(CAS) && value instanceof List<?> pair ? pair.get(1) : value;
    }
}
