package dev.hustings.harness.text;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with {@code ${placeholders}}, which a doubled dollar sign escapes. What fills one is never read again. */
public record Template(String text, Place place) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*)(}?)");

    public static Template of(Tree tree) {
        return new Template(tree.rawText(), tree.place());
    }

    /** A placeholder for the text itself, where it would otherwise be split into words. */
    public static String literal(String text) {
        return text.matches("[\\w./-]*") ? text : "${'" + text + "'}";
    }

    /** One template for each word of a command. */
    public static List<Template> words(Tree tree) {
        return tree.words().stream().map(Template::of).toList();
    }

    public String fill(Map<String, String> values) {
        return fill(name -> {
            String value = values.get(name);
            if (value == null) {
                throw place.unknown("placeholder", name, values.keySet());
            }
            return value;
        });
    }

    public String fill(UnaryOperator<String> values) {
        if (!text.contains("${")) {
            return text;
        }
        return PLACEHOLDER.matcher(text).replaceAll(match -> {
            if (match.group(1) != null && match.group(2).isEmpty()) {
                throw place.error("'${' is never closed in '" + text + "'; write $${ for a literal one");
            }
            String name = match.group(1) == null ? "'${'" : match.group(1).strip();
            return Matcher.quoteReplacement(
                    name.matches("'.*'") ? name.substring(1, name.length() - 1) : values.apply(name));
        });
    }

    /** The value of a variable of the harness, given as {@code NAME} or, as in a shell, {@code NAME:-fallback}. */
    public String environment(String variable) {
        String[] parts = variable.split(":-", 2);
        String value = System.getenv(parts[0]);
        if (value == null && parts.length == 1) {
            throw place.error("the environment variable " + variable + " is not set");
        }
        return value == null || (value.isEmpty() && parts.length == 2) ? parts[1] : value;
    }
}
