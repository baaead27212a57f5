package dev.hustings.checkers;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The phrases that summaries, reports and commands share. */
public final class Phrases {
    private Phrases() {}

    /** Such as "3.120 s". */
    public static String seconds(long nanos) {
        return String.format(Locale.ROOT, "%.3f s", nanos / 1e9);
    }

    /** Such as "1 run" or "2 runs". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }

    /** Such as "n1, n2 and n3". */
    public static String list(Collection<String> items) {
        List<String> all = List.copyOf(items);
        int last = all.size() - 1;
        return last < 1 ? String.join("", all) : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
    }

    public static String inGroup(@Nullable String group) {
        return group == null ? "" : " in group " + group;
    }

    public static String inTerm(@Nullable Long term) {
        return term == null ? "" : " in term " + term;
    }
}
