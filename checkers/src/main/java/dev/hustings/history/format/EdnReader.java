package dev.hustings.history.format;

import dev.hustings.history.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads EDN: maps one after another, or all in one vector or list. */
public final class EdnReader {
    private final EdnScanner in = new EdnScanner();
    private final EdnParser parser = new EdnParser(in);

    private boolean inEntry;

    private EdnReader() {}

    /**
     * The one value that the text holds, such as {@code 0}, {@code "a"} or <code>{:x 1}</code>.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public static @Nullable Object value(String text) {
        var reader = new EdnReader();
        reader.in.open(text.getBytes(StandardCharsets.UTF_8));
        try {
            Object value = reader.parser.value(0);
            if (reader.in.next() != EdnScanner.END) {
                throw new Malformed("expected one value");
            }
            return value;
        } catch (Malformed e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void read(InputStream bytes, Entries entries) throws IOException {
        var reader = new EdnReader();
        reader.in.open(bytes);
        try {
            reader.entries(entries);
        } catch (Malformed e) {
            // An entry that began on an earlier line may have swallowed the rest of the file through one missing quote.
            if (!reader.inEntry || !reader.in.ended() || reader.in.line() != entries.line()) {
                throw e;
            }
            entries.cut(entries.line());
        }
    }

    private void entries(Entries entries) throws IOException {
        int close = EdnScanner.END;
        for (int c = in.next(); c != EdnScanner.END; c = in.next()) {
            entries.begin(in.line());
            inEntry = c == '{' || c == '#';
            if (c == '{') {
                entry(entries);
            } else if (c == close) {
                in.advance();
                close = EdnScanner.END;
            } else if (close == EdnScanner.END && (c == '[' || c == '(')) {
                in.advance();
                close = c == '[' ? ']' : ')';
            } else if (c == '#') {
                in.advance();
                if (!parser.discards(0) && (in.word().text.isEmpty() || in.next() != '{')) {
                    throw new Malformed("# must be followed by a tag and a map; a comment starts with ;");
                }
            } else {
                throw new Malformed("expected an operation as a map, not " + Values.brief(parser.value(0)));
            }
        }
        if (close != EdnScanner.END) {
            entries.cut(in.line());
        }
    }

    private void entry(Entries entries) throws IOException {
        in.advance();
        for (int c = in.next(); c != '}'; c = in.next()) {
            if (c == ':') {
                in.advance();
                EdnScanner.Word name = in.word();
                entries.put(name.slot, name.text, parser.value(1));
                continue;
            }
            if (c == '{') {
                throw new Malformed("a map is never closed");
            }
            if (c == '#') {
                in.advance();
                if (parser.discards(1)) {
                    continue;
                }
            }
            Object name = c == '#' ? parser.dispatch(1) : parser.value(1);
            entries.put(String.valueOf(name), parser.value(1));
        }
        in.advance();
        entries.end();
    }
}
