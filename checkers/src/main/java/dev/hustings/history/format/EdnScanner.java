package dev.hustings.history.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The tokens of EDN text. It works on bytes and remembers keywords, because most of a history is a few of them. */
final class EdnScanner {
    static final int END = -1;
    static final int MAX_TOKEN_BYTES = 1 << 26;

    private static final boolean[] ENDS_TOKEN = new boolean[256];

    static {
        Arrays.fill(ENDS_TOKEN, 0, ' ' + 1, true);
        for (char c : ",()[]{}\";".toCharArray()) {
            ENDS_TOKEN[c] = true;
        }
    }

    /** A keyword, symbol or other bare token. {@code slot} is its {@link Entries#slot}. */
    static final class Word {
        final byte[] bytes;
        final String text;
        final int slot;

        Word(byte[] bytes, String text) {
            this.bytes = bytes;
            this.text = text;
            this.slot = Entries.slot(text);
        }
    }

    private final @Nullable Word[] words = new Word[1024];
    private @Nullable InputStream in;
    private byte[] buffer = new byte[0];
    /** Where the token being read began: a refill keeps everything from here. */
    private int start;

    private int position;
    private int limit;
    private int line = 1;
    private boolean ended;

    void open(InputStream stream) {
        open(new byte[1 << 16]);
        in = stream;
        limit = 0;
    }

    void open(byte[] text) {
        in = null;
        buffer = text;
        start = 0;
        position = 0;
        limit = text.length;
        ended = false;
    }

    int line() {
        return line;
    }

    /** Whether the scanner has looked past the last byte. */
    boolean ended() {
        return ended;
    }

    /** What is left of a text that was opened whole. */
    String rest() {
        return new String(buffer, position, limit - position, StandardCharsets.UTF_8);
    }

    private boolean fill() throws IOException {
        if (in != null && !ended) {
            int kept = limit - start;
            if (kept >= MAX_TOKEN_BYTES) {
                throw new Malformed("a string or token is longer than " + (MAX_TOKEN_BYTES >> 20) + " MiB");
            }
            byte[] next = kept == buffer.length ? new byte[kept * 2] : buffer;
            System.arraycopy(buffer, start, next, 0, kept);
            buffer = next;
            position -= start;
            start = 0;
            int count = in.read(buffer, kept, buffer.length - kept);
            limit = kept + Math.max(count, 0);
            if (count > 0) {
                return true;
            }
        }
        ended = true;
        return false;
    }

    int peek() throws IOException {
        return position < limit || fill() ? buffer[position] & 0xff : END;
    }

    /** Steps over the byte that was just looked at. */
    void advance() {
        position++;
    }

    /** Skips blanks, commas and comments, and looks at the byte after them. */
    int next() throws IOException {
        while (true) {
            start = position;
            int c = peek();
            if (c == ' ' || c == ',') {
                position++;
            } else if (c == '\n') {
                position++;
                line++;
            } else if (c == '\r') {
                position++;
                line += peek() == '\n' ? 0 : 1;
            } else if (c > ' ' ? c != ';' : c != '\t' && c != '\f') {
                return c;
            } else if (c == ';') {
                for (; c != '\n' && c != '\r' && c != END; c = peek()) {
                    start = ++position;
                }
            } else {
                position++;
            }
        }
    }

    Word word() throws IOException {
        start = position;
        int hash = 0;
        do {
            byte[] bytes = buffer;
            int end = limit;
            int at = position;
            while (at < end && !ENDS_TOKEN[bytes[at] & 0xff]) {
                hash = hash * 31 + bytes[at++];
            }
            position = at;
        } while (position == limit && fill());
        int slot = (hash ^ hash >>> 10) & (words.length - 1);
        Word known = words[slot];
        if (known == null || !isToken(known.bytes)) {
            known = new Word(Arrays.copyOfRange(buffer, start, position), text());
            words[slot] = known;
        }
        return known;
    }

    private boolean isToken(byte[] word) {
        if (word.length != position - start) {
            return false;
        }
        byte[] bytes = buffer;
        for (int i = 0, at = start; i < word.length; i++, at++) {
            if (word[i] != bytes[at]) {
                return false;
            }
        }
        return true;
    }

    /** Reads a token of up to 18 digits. For any other token it reads nothing, and returns -1. */
    long digits() throws IOException {
        start = position;
        long value = 0;
        int c = peek();
        for (; c >= '0' && c <= '9' && position - start < 18; c = peek()) {
            value = value * 10 + c - '0';
            position++;
        }
        if (c == END || ENDS_TOKEN[c]) {
            return value;
        }
        position = start;
        return -1;
    }

    /** Reads from an opening quote to the closing one, and returns what is between with its escapes intact. */
    String quoted() throws IOException {
        start = ++position;
        boolean escaped = false;
        for (int c = peek(); escaped || c != '"'; c = peek()) {
            if (c == END) {
                throw new Malformed("a string is never closed");
            }
            line += c == '\n' ? 1 : 0;
            escaped = !escaped && c == '\\';
            position++;
        }
        String text = text();
        position++;
        return text;
    }

    private String text() {
        String text = new String(buffer, start, position - start, StandardCharsets.UTF_8);
        if (text.indexOf('\ufffd') >= 0) {
            // Replacing bad bytes could make two different values equal.
            try {
                return StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(buffer, start, position - start))
                        .toString();
            } catch (CharacterCodingException e) {
                throw new Malformed("this is not UTF-8 text; save it as UTF-8");
            }
        }
        return text;
    }
}
