package dev.hustings.report;

/** Keeps text from nodes, scenarios and histories text, wherever it is shown. */
public final class Text {
    private Text() {}

    /**
     * Spells out, as in {@code \x1b}, each character that could move the cursor, recolour or reorder text, or that XML
     * forbids. Tabs and line feeds stay.
     */
    public static String forTerminal(String text) {
        int plain = 0;
        while (plain < text.length() && text.charAt(plain) >= ' ' && text.charAt(plain) <= '~') {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (isHarmless(c)) {
                out.appendCodePoint(c);
            } else {
                String hex = Integer.toHexString(c);
                out.append(c < 0x10 ? "\\x0" : c < 0x100 ? "\\x" : "\\u").append(hex);
            }
        }
        return out.toString();
    }

    private static boolean isHarmless(int c) {
        boolean reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        boolean notInXml = (c >= 0xd800 && c <= 0xdfff) || c == 0xfffe || c == 0xffff;
        return c == '\t' || c == '\n' || !(Character.isISOControl(c) || reorders || notInXml);
    }

    /** For the content of an HTML or XML element, or for an attribute in double quotes. */
    static String forMarkup(String text) {
        return forTerminal(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** For a paragraph or a table's cell. Every ASCII punctuation mark is escaped, so nothing can become a link. */
    static String forMarkdown(String text) {
        return forTerminal(text).replaceAll("[\\p{Punct}&&[^,;]]", "\\\\$0").replaceAll("\\s+", " ");
    }

    /** The start of a long text. */
    static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "…";
    }
}
