package dev.hustings.harness.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Where something was written.
 *
 * @param line from 1; 0 for what was built in Java
 */
public record Place(String file, int line) {
    public static final Place JAVA = new Place("scenario", 0);

    public ScenarioException error(String message) {
        return new ScenarioException(file + (line > 0 ? ":" + line : "") + ": " + message);
    }

    /** Refuses a name, and offers the nearest valid one. */
    public ScenarioException unknown(String what, String name, Collection<String> valid) {
        List<String> known = valid.stream().distinct().toList();
        String advice = known.stream()
                .min(Comparator.comparingInt(each -> distance(name.toLowerCase(Locale.ROOT), each)))
                .map(nearest -> "; did you mean '" + nearest + "'?"
                        + (known.size() > 1 && known.size() <= 40 ? " Known here: " + String.join(", ", known) : ""))
                .orElse("; none is known here");
        return error("unknown " + what + " '" + name + "'" + advice);
    }

    /** Levenshtein's. */
    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= Math.min(a.length(), 200); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
