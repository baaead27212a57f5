package dev.hustings.history;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the keys and values of operations are spelled in files and messages: as EDN. */
public final class Values {
    private static final int BRIEF_LENGTH = 120;

    private Values() {}

    /** The value on one line, with the middle of a long one left out. */
    public static String brief(@Nullable Object value) {
        StringBuilder text = appendEdn(new StringBuilder(), value);
        if (text.length() > BRIEF_LENGTH) {
            text.replace(BRIEF_LENGTH / 3, text.length() - BRIEF_LENGTH / 2, "...");
        }
        return text.toString();
    }

    public static StringBuilder appendEdn(StringBuilder out, @Nullable Object value) {
        if (value == null) {
            return out.append("nil");
        } else if (value instanceof Double real && !Double.isFinite(real)) {
            return out.append(real.isNaN() ? "##NaN" : real > 0 ? "##Inf" : "##-Inf");
        } else if (value instanceof Number || value instanceof Boolean) {
            return out.append(value);
        } else if (value instanceof Collection<?> items) {
            String gap = "";
            out.append(items instanceof Set ? "#{" : "[");
            for (Object item : items) {
                appendEdn(out.append(gap), item);
                gap = " ";
            }
            return out.append(items instanceof Set ? '}' : ']');
        } else if (value instanceof Map<?, ?> map) {
            String gap = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                appendEdn(appendEdn(out.append(gap), entry.getKey()).append(' '), entry.getValue());
                gap = ", ";
            }
            return out.append('}');
        }
        return quote(out, value.toString());
    }

    private static StringBuilder quote(StringBuilder out, String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int known = "\"\\\n\r\t".indexOf(c);
            if (known >= 0) {
                out.append('\\').append("\"\\nrt".charAt(known));
            } else if (Character.isISOControl(c) || Character.isSurrogate(c)) {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        return out.append('"');
    }
}
