package dev.hustings.harness.record;

import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.report.RunFolder;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes each node's lines to its log, and keeps the latest at hand. Any thread may call it. */
public final class NodeLogs {
    /** A node that prints without end must not fill the disk. Its lines are still read for patterns. */
    private static final long MAX_BYTES = 512L << 20;

    private static final long MIN_FREE_BYTES = 1 << 20;
    private static final int RECENT_CHARS = 4 << 20;
    private static final int LAST_LINES = 12;
    private static final int LAST_LINE_CHARS = 400;
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;?]*[A-Za-z]");

    /** One line, numbered across all nodes. */
    public record Line(long number, String node, String text) {}

    private static final class Log {
        final OutputStream text;
        final OutputStream times;
        final Deque<String> last = new ArrayDeque<>();
        long bytes;

        Log(OutputStream text, OutputStream times) {
            this.text = new BufferedOutputStream(text, 1 << 16);
            this.times = new BufferedOutputStream(times);
        }
    }

    private final Recorder recorder;
    private final File dir;
    private final Map<String, Log> logs = new HashMap<>();
    private final Deque<Line> recent = new ArrayDeque<>();
    private long recentChars;
    private long count;
    private boolean writable = true;

    public NodeLogs(RunFolder folder, Recorder recorder) throws IOException {
        this.recorder = recorder;
        this.dir = folder.dir().toFile();
        for (String node : recorder.header().nodes()) {
            Files.createDirectories(folder.data(node));
            // A stream from Files would close for good if an interrupted thread wrote to it.
            logs.put(
                    node,
                    new Log(
                            new FileOutputStream(folder.log(node).toFile()),
                            new FileOutputStream(folder.times(node).toFile())));
        }
    }

    /** Stores a line that was read at this time, and returns it as text without colours. */
    public String add(long time, String node, byte[] line) {
        String raw = new String(line, StandardCharsets.UTF_8);
        String text = raw.indexOf('\u001b') < 0 ? raw : COLOUR.matcher(raw).replaceAll("");
        io(() -> {
            Log log = Objects.requireNonNull(logs.get(node));
            remember(log, new Line(count++, node, text));
            if (log.bytes < MAX_BYTES) {
                log.bytes += line.length + 16;
                log.text.write(
                        log.bytes < MAX_BYTES
                                ? line
                                : "[hustings] The log has reached its limit. The rest is left out."
                                        .getBytes(StandardCharsets.UTF_8));
                log.text.write('\n');
                log.times.write((time / 1000 + "\n").getBytes(StandardCharsets.UTF_8));
            }
        });
        return text;
    }

    private void remember(Log log, Line line) {
        log.last.addLast(line.text());
        if (log.last.size() > LAST_LINES) {
            log.last.removeFirst();
        }
        recent.addLast(line);
        recentChars += line.text().length() + 64;
        while (recentChars > RECENT_CHARS) {
            recentChars -= recent.removeFirst().text().length() + 64;
        }
    }

    /** The number of the next line. */
    public synchronized long count() {
        return count;
    }

    /** The lines from this number on, as far as they are still at hand. */
    public synchronized List<Line> since(long number) {
        Deque<Line> lines = new ArrayDeque<>();
        for (var back = recent.descendingIterator(); back.hasNext() && lines.size() < count - number; ) {
            lines.addFirst(back.next());
        }
        return new ArrayList<>(lines);
    }

    /** The node's last few lines. */
    public synchronized String tail(String node) {
        return Objects.requireNonNull(logs.get(node)).last.stream()
                .map(line -> line.length() > LAST_LINE_CHARS ? line.substring(0, LAST_LINE_CHARS) + "..." : line)
                .collect(Collectors.joining("\n"));
    }

    /** Breaks the run if its disk is full, since whatever a node then does is not the node's fault. */
    public void checkSpace() {
        if (dir.getUsableSpace() < MIN_FREE_BYTES) {
            recorder.stop(new Stopped(Turn.BROKE, "the disk is full, or the run's folder is gone: " + dir));
        }
    }

    public void flush() {
        checkSpace();
        io(() -> {
            for (Log log : logs.values()) {
                log.text.flush();
                log.times.flush();
            }
        });
    }

    public void close() {
        io(() -> {
            writable = false;
            for (Log log : logs.values()) {
                log.text.close();
                log.times.close();
            }
        });
    }

    private interface Io {
        void run() throws IOException;
    }

    /** Tells the recorder of a failure outside this lock, since its waiters call here under theirs. */
    private void io(Io work) {
        try {
            synchronized (this) {
                if (writable) {
                    work.run();
                }
            }
        } catch (IOException e) {
            recorder.stop(new Stopped(Turn.BROKE, "a node's log cannot be written: " + e.getMessage()));
        }
    }
}
