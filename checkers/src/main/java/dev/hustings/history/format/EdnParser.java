package dev.hustings.history.format;

import dev.hustings.history.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * EDN values, and what else Clojure prints. Keywords, symbols and characters become strings, as they do in Jepsen's
 * JSON, and a tagged value becomes the value.
 */
final class EdnParser {
    private static final int MAX_NUMBER_LENGTH = 1000;

    private final EdnScanner in;

    EdnParser(EdnScanner in) {
        this.in = in;
    }

    @Nullable
    Object value(int depth) throws IOException {
        int c = in.next();
        if (c == ':') {
            in.advance();
            return in.word().text;
        }
        if (c >= '0' && c <= '9') {
            long digits = in.digits();
            return digits >= 0 ? Long.valueOf(digits) : number(in.word().text);
        }
        if (depth > Histories.MAX_DEPTH) {
            throw new Malformed("values nest more than " + Histories.MAX_DEPTH + " deep");
        }
        return switch (c) {
            case '[' -> items(']', depth);
            case '(' -> items(')', depth);
            case '{' -> map(items('}', depth));
            case '"' -> unescape(in.quoted());
            case '#' -> {
                in.advance();
                yield discards(depth) ? value(depth + 1) : dispatch(depth);
            }
            case '\\' -> character();
            case EdnScanner.END -> throw new Malformed("a bracket is never closed");
            case ']', ')', '}' -> throw new Malformed("expected a value, not " + (char) c);
            default -> {
                if (c < ' ') {
                    throw new Malformed("expected a value, not the control character " + c);
                }
                yield symbol(in.word().text);
            }
        };
    }

    /** After a '#': reads past the form that "#_" comments out, if that is what follows. */
    boolean discards(int depth) throws IOException {
        if (in.peek() != '_') {
            return false;
        }
        in.advance();
        value(depth + 1);
        return true;
    }

    private List<@Nullable Object> items(char close, int depth) throws IOException {
        in.advance();
        List<@Nullable Object> items = new ArrayList<>(2);
        for (int c = in.next(); c != close; c = in.next()) {
            if (c != '#') {
                items.add(value(depth + 1));
            } else {
                in.advance();
                if (!discards(depth)) {
                    items.add(dispatch(depth + 1));
                }
            }
        }
        in.advance();
        return items;
    }

    private static Map<@Nullable Object, @Nullable Object> map(List<@Nullable Object> items) {
        if (items.size() % 2 != 0) {
            throw new Malformed("a map has a key without a value");
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            map.put(items.get(i), items.get(i + 1));
        }
        return map;
    }

    /** Reads what follows a '#'. */
    @Nullable
    Object dispatch(int depth) throws IOException {
        int c = in.peek();
        if (c == '{') {
            if (depth > Histories.MAX_DEPTH) {
                throw new Malformed("values nest more than " + Histories.MAX_DEPTH + " deep");
            }
            return new LinkedHashSet<>(items('}', depth));
        }
        if (c == '"') {
            return in.quoted();
        }
        String tag = in.word().text;
        return switch (tag) {
            case "#Inf" -> Double.POSITIVE_INFINITY;
            case "#-Inf" -> Double.NEGATIVE_INFINITY;
            case "#NaN" -> Double.NaN;
            case "" -> throw new Malformed("# must be followed by a tag; a comment starts with ;");
            default -> tag.startsWith("'") ? tag : value(depth + 1);
        };
    }

    private String character() throws IOException {
        in.advance();
        int c = in.peek();
        String name = in.word().text;
        if (name.isEmpty() && c > ' ') {
            in.advance();
            return String.valueOf((char) c);
        }
        return switch (name) {
            case "newline" -> "\n";
            case "return" -> "\r";
            case "space" -> " ";
            case "tab" -> "\t";
            default -> name.length() == 5 && c == 'u' ? unescape("\\" + name) : name;
        };
    }

    private static @Nullable Object symbol(String word) {
        return switch (word) {
            case "nil" -> null;
            case "true" -> true;
            case "false" -> false;
            default -> {
                boolean signed = word.length() > 1 && (word.charAt(0) == '-' || word.charAt(0) == '+');
                yield signed && Character.isDigit(word.charAt(1)) ? number(word) : word;
            }
        };
    }

    private static Object number(String word) {
        if (word.length() > MAX_NUMBER_LENGTH) {
            throw new Malformed("a number is longer than " + MAX_NUMBER_LENGTH + " digits");
        }
        String stem = word.substring(0, word.length() - 1);
        try {
            if (word.startsWith("0x")) {
                return whole(new BigInteger(word.substring(2), 16));
            } else if (word.endsWith("M")) {
                return new BigDecimal(stem);
            } else if (word.indexOf('/') > 0 && word.matches("[-+]?\\d+/\\d+")) {
                return word;
            } else if (word.indexOf('.') > 0 || word.indexOf('e') > 0 || word.indexOf('E') > 0) {
                return new BigDecimal(word).doubleValue();
            }
            return whole(new BigInteger(word.endsWith("N") ? stem : word));
        } catch (NumberFormatException e) {
            throw new Malformed(Values.brief(word) + " is not a number");
        }
    }

    private static Object whole(BigInteger number) {
        return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }

    private static String unescape(String raw) {
        if (raw.indexOf('\\') < 0) {
            return raw;
        }
        var text = new StringBuilder(raw.length());
        int at = 0;
        while (at < raw.length()) {
            char c = raw.charAt(at++);
            if (c != '\\') {
                text.append(c);
                continue;
            }
            char escape = raw.charAt(at++);
            int known = "ntrbf\"\\/".indexOf(escape);
            if (known >= 0) {
                text.append("\n\t\r\b\f\"\\/".charAt(known));
            } else if (escape == 'u'
                    && at + 4 <= raw.length()
                    && raw.substring(at, at + 4).matches("\\p{XDigit}+")) {
                text.append((char) Integer.parseInt(raw, at, at + 4, 16));
                at += 4;
            } else {
                throw new Malformed("a string has the unknown escape \\" + escape);
            }
        }
        return text.toString();
    }
}
