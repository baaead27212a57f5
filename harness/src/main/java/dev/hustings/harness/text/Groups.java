package dev.hustings.harness.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The named groups of a user's pattern, any of which it may lack. */
public final class Groups {
    private Groups() {}

    public static boolean has(Pattern pattern, String name) {
        return pattern.pattern().contains("(?<" + name + ">");
    }

    /** Null if the pattern has no such group, or it matched nothing. */
    public static @Nullable String of(Matcher match, String name) {
        return has(match.pattern(), name) ? match.group(name) : null;
    }
}
