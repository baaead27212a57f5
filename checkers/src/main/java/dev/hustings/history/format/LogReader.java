package dev.hustings.history.format;

import dev.hustings.history.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code PROCESS :TYPE :F VALUE [ERROR]} lines: bare, as in Jepsen's history.txt, or after a logger's prefix. A
 * log holds much else, which is skipped; in a file of bare lines anything else is an error.
 */
final class LogReader {
    private static final Pattern BARE = Pattern.compile("\\s*(?=(?:\\d+|:nemesis)\\s+:)");
    private static final Pattern LOGGED = Pattern.compile("jepsen\\.(?:util|print)[\\s:-]+(?=(?:\\d+|:nemesis)\\s+:)");
    private static final Pattern LOOKS_LIKE_ONE = Pattern.compile("\\s:(?:invoke|ok|fail)\\s+:\\w+\\t");

    private static final Pattern HAS_TYPE = Pattern.compile(":(?:invoke|ok|fail|info)\\s");

    private final EdnScanner in = new EdnScanner();
    private final EdnParser parser = new EdnParser(in);
    private final Entries entries;
    private int line;
    private boolean anyBare;
    private boolean anyLogged;
    /** Jepsen prints an error as it is, so the lines after one may be the rest of it. */
    private boolean afterError;

    private int strayLine;
    private String stray = "";

    private LogReader(Entries entries) {
        this.entries = entries;
    }

    static void read(InputStream bytes, Entries entries) throws IOException {
        new LogReader(entries).lines(bytes);
    }

    /** Splits by hand, since a reader of lines does not tell whether the last one had its end. */
    private void lines(InputStream bytes) throws IOException {
        byte[] buffer = new byte[1 << 16];
        int kept = 0;
        boolean afterReturn = false;
        for (int count; (count = bytes.read(buffer, kept, buffer.length - kept)) > 0; ) {
            int start = 0;
            for (int at = kept; at < kept + count; at++) {
                byte b = buffer[at];
                if (b == '\r' || (b == '\n' && !afterReturn)) {
                    line(buffer, start, at, false);
                }
                start = b == '\r' || b == '\n' ? at + 1 : start;
                afterReturn = b == '\r';
            }
            kept += count - start;
            System.arraycopy(buffer, start, buffer, 0, kept);
            if (kept >= EdnScanner.MAX_TOKEN_BYTES) {
                entries.begin(line + 1);
                throw new Malformed("the line is longer than " + (EdnScanner.MAX_TOKEN_BYTES >> 20) + " MiB");
            }
            buffer = kept == buffer.length ? Arrays.copyOf(buffer, kept * 2) : buffer;
        }
        line(buffer, 0, kept, true);
        if (!anyLogged && (!anyBare || strayLine > 0)) {
            entries.begin(strayLine);
            throw new Malformed(
                    "expected an operation as EDN, as JSON or as PROCESS :TYPE :F VALUE, not " + Values.brief(stray));
        }
    }

    private void line(byte[] buffer, int from, int to, boolean unfinished) throws IOException {
        entries.begin(++line);
        // One char a byte, so that the matcher's offsets are the buffer's.
        String text = new String(buffer, from, to - from, StandardCharsets.ISO_8859_1);
        Matcher prefix = BARE.matcher(text);
        if (prefix.lookingAt()) {
            anyBare = true;
        } else if (prefix.usePattern(LOGGED).find(0)) {
            anyLogged = true;
        } else {
            other(text, unfinished);
            return;
        }
        in.open(Arrays.copyOfRange(buffer, from + prefix.end(), to));
        try {
            operation();
            if (unfinished && in.ended()) {
                entries.endsInValue();
            }
        } catch (Malformed e) {
            if (!unfinished || !in.ended()) {
                throw e;
            }
            entries.cut(line);
        }
    }

    private void other(String text, boolean unfinished) {
        if (text.isBlank() || text.stripLeading().startsWith(";")) {
            return;
        }
        if (LOOKS_LIKE_ONE.matcher(text).find()) {
            throw new Malformed("an operation must begin with its process, a number, in " + Values.brief(text));
        }
        if (unfinished && (anyBare || anyLogged)) {
            entries.cut(line);
        } else if (strayLine == 0 && (!afterError || HAS_TYPE.matcher(text).find())) {
            strayLine = line;
            stray = text;
        }
    }

    private void operation() throws IOException {
        afterError = false;
        Object process = field("process");
        field("type");
        field("f");
        if ("nemesis".equals(process)) {
            // Old releases print the nemesis's values in ways that no reader takes.
            String rest = in.rest().strip();
            entries.put("value", rest.equals("nil") ? null : rest);
        } else {
            field("value");
            String error = in.rest().strip();
            afterError = !error.isEmpty();
            entries.put("error", afterError ? error : null);
        }
        entries.end();
    }

    private @Nullable Object field(String name) throws IOException {
        if (in.next() == EdnScanner.END) {
            throw new Malformed("the operation has no " + name);
        }
        Object value = parser.value(0);
        entries.put(name, value);
        return value;
    }
}
