package dev.hustings.checkers.linear;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers values from 0 in the order in which they are first seen. */
final class Interner {
    private static final int MAX_DIRECT = 1 << 22;

    private final List<@Nullable Object> values = new ArrayList<>();
    private final Map<@Nullable Object, Integer> others = new HashMap<>();

    /** The number, plus one, of each small integer: nearly every process, key and value is one. */
    private final Ints direct = new Ints();

    private final int directLimit;

    /** The table of small integers is kept in proportion to {@code expected}, the number of look-ups. */
    Interner(int expected) {
        directLimit = (int) Math.min(MAX_DIRECT, 64 + 8L * expected);
    }

    int id(int number) {
        int known = number >= 0 && number < direct.size() ? direct.get(number) : 0;
        return known > 0 ? known - 1 : add(number, (long) number);
    }

    int id(@Nullable Object value) {
        if (value instanceof Long number && number == number.intValue()) {
            return id(number.intValue());
        }
        return value instanceof Integer number ? id(number.intValue()) : add(-1, value);
    }

    private int add(int number, @Nullable Object value) {
        if (number >= 0 && number < directLimit) {
            direct.growTo(number + 1);
            direct.set(number, values.size() + 1);
        } else {
            Integer known = others.get(value);
            if (known != null) {
                return known;
            }
            others.put(value, values.size());
        }
        values.add(value);
        return values.size() - 1;
    }

    @Nullable
    Object value(int id) {
        return values.get(id);
    }

    int size() {
        return values.size();
    }
}
