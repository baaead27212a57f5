package dev.hustings.systems.maelstrom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines of bounded length. A longer one comes in pieces. */
final class Lines {
    /** The most characters in a message. */
    static final int MAX_MESSAGE = 16 << 20;

    private final Reader in;
    private final int limit;

    Lines(InputStream in, int limit) {
        this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
        this.limit = limit;
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        var line = new StringBuilder();
        while (line.length() < limit) {
            int c = in.read();
            if (c < 0 && line.isEmpty()) {
                return null;
            } else if (c < 0 || c == '\n') {
                break;
            } else if (c != '\r') {
                line.append((char) c);
            }
        }
        return line.toString();
    }

    static void write(OutputStream out, String line) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
        out.flush();
    }
}
