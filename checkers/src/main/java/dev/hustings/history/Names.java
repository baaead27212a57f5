package dev.hustings.history;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How constants are spelled in files and messages: {@code POWER_LOSS} is {@code power-loss}. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> Optional<E> parse(Class<E> type, String name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> of(constant).equals(name))
                .findFirst();
    }
}
