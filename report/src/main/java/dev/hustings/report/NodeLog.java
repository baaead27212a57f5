package dev.hustings.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Where each line of one node's log lies, in its file and in time. Only the lines that a page keeps are decoded. */
final class NodeLog {
    private static final int LINE_BYTES = 2000;
    private static final int ROW_BYTES = 20;
    private static final Pattern COLOURS = Pattern.compile("\033\\[[0-9;]*m");

    private final String node;
    private final Path file;
    private final long[] times;
    private long[] starts = new long[1024];
    private int lines;

    NodeLog(RunFolder folder, String node) throws IOException {
        this.node = node;
        this.file = folder.log(node);
        findLines();
        this.times = readTimes(folder.times(node), lines);
    }

    int lines() {
        return lines;
    }

    long rank(int line, Focus focus) {
        return focus.rank(times[line], times[line], keptBytes(line) + ROW_BYTES);
    }

    /** A row is a time, a line's number, and either its text or how many lines from there on are left out. */
    Object toJson(BitSet kept) throws IOException {
        List<Object> rows = new ArrayList<>();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            for (int line = 0, next; line < lines; line = next) {
                if (kept.get(line)) {
                    next = line + 1;
                    rows.add(Json.row(times[line], line + 1, text(in, line)));
                } else {
                    next = kept.nextSetBit(line) < 0 ? lines : kept.nextSetBit(line);
                    rows.add(Json.row(times[line], line + 1, next - line));
                    in.skipNBytes(starts[next] - starts[line]);
                }
            }
        }
        return Json.object("node", node, "total", lines, "rows", rows);
    }

    private String text(InputStream in, int line) throws IOException {
        String text = new String(in.readNBytes(keptBytes(line)), UTF_8).stripTrailing();
        text = text.indexOf('\033') < 0 ? text : COLOURS.matcher(text).replaceAll("");
        long rest = starts[line + 1] - starts[line] - keptBytes(line);
        in.skipNBytes(rest);
        return rest > 1 ? text + " … (" + rest + " more bytes)" : text;
    }

    private int keptBytes(int line) {
        return (int) Math.min(LINE_BYTES, starts[line + 1] - starts[line]);
    }

    private void findLines() throws IOException {
        byte[] buffer = new byte[1 << 16];
        long position = 0;
        try (InputStream in = Files.newInputStream(file)) {
            for (int size = in.read(buffer); size > 0; size = in.read(buffer)) {
                // Searching a Latin-1 string is vectorised, and a loop over bytes is not.
                String chunk = new String(buffer, 0, size, ISO_8859_1);
                for (int end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', end + 1)) {
                    endLine(position + end + 1);
                }
                position += size;
            }
        }
        if (position > starts[lines]) {
            endLine(position);
        }
    }

    private void endLine(long position) {
        if (++lines == starts.length) {
            starts = Arrays.copyOf(starts, lines * 2);
        }
        starts[lines] = position;
    }

    /** A crash may leave the last time cut short and later ones missing. Such lines take the time before them. */
    private static long[] readTimes(Path file, int lines) throws IOException {
        long[] times = new long[lines];
        if (!Files.exists(file)) {
            return times;
        }
        try (BufferedReader in = Files.newBufferedReader(file, ISO_8859_1)) {
            long latest = 0;
            for (int line = 0; line < lines; line++) {
                String micros = in.readLine();
                try {
                    latest = micros == null ? latest : Math.max(latest, Long.parseLong(micros) * 1000);
                } catch (NumberFormatException e) {
                    throw new IOException(file + ":" + (line + 1) + ": expected a time in microseconds", e);
                }
                times[line] = latest;
            }
        }
        return times;
    }
}
