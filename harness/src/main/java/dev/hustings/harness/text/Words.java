package dev.hustings.harness.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Commands as words and as one line. No shell is ever run. */
public final class Words {
    private Words() {}

    /** Splits at white space outside quotes and placeholders; empty if a quote is left open. */
    static Optional<List<String>> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean begun = false;
        char quote = 0;
        // A command pasted from a script may continue its lines.
        String text = line.replaceAll("\\s\\\\(\\s|$)", " ") + " ";
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (text.startsWith("${", i) && !text.startsWith("$", i - 1) && text.indexOf('}', i) > 0) {
                word.append(text, i, text.indexOf('}', i) + 1);
                i = text.indexOf('}', i);
                begun = true;
            } else if (quote == '"' && c == '\\' && i + 1 < text.length() && "\"\\".indexOf(text.charAt(i + 1)) >= 0) {
                word.append(text.charAt(++i));
            } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
                quote = quote != 0 ? 0 : c;
                begun = true;
            } else if (quote != 0 || !(Character.isWhitespace(c) || Character.isSpaceChar(c))) {
                word.append(c);
                begun = true;
            } else if (begun) {
                words.add(word.toString());
                word.setLength(0);
                begun = false;
            }
        }
        return quote == 0 ? Optional.of(words) : Optional.empty();
    }

    /** A line that a shell would split into these words, and expand nothing in. */
    public static String join(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /** A command of ours for the user to paste, under the name by which they called this one. */
    public static String hustings(List<String> args) {
        return join(List.of(System.getProperty("hustings.command", "hustings"))) + " " + join(args);
    }
}
