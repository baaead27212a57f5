package dev.hustings.harness.cluster;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a log that one start of a node writes to a file, as {@code tail -F} does. */
final class LogFile {
    private static final int MAX_LINE = 1 << 16;

    private final Path path;
    private final Consumer<byte[]> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[MAX_LINE];
    private @Nullable RandomAccessFile file;
    private @Nullable Object identity;
    private boolean closed;

    /** Removes what an earlier start left, which is in the run's log already and must not be heard twice. */
    LogFile(Path path, Consumer<byte[]> lines) throws IOException {
        this.path = path;
        this.lines = lines;
        Files.deleteIfExists(path);
    }

    synchronized void poll() {
        try {
            if (closed) {
                return;
            }
            drain();
            Object current =
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey();
            if (file == null || !Objects.equals(current, identity)) {
                if (file != null) {
                    file.close();
                }
                file = new RandomAccessFile(path.toFile(), "r");
                identity = current;
                drain();
            }
        } catch (NoSuchFileException | FileNotFoundException e) {
            // The node has yet to make it, or is rotating it.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void drain() throws IOException {
        if (file == null) {
            return;
        } else if (file.length() < file.getFilePointer()) {
            file.seek(0);
        }
        for (long left = file.length() - file.getFilePointer(); left > 0; ) {
            int count = file.read(buffer);
            left = count < 0 ? 0 : left - count;
            for (int i = 0; i < count; i++) {
                if (buffer[i] != '\n' && buffer[i] != '\r') {
                    line.write(buffer[i]);
                }
                if (buffer[i] == '\n' || line.size() == MAX_LINE) {
                    lines.accept(line.toByteArray());
                    line.reset();
                }
            }
        }
    }

    /** Delivers the whole lines that are left. */
    synchronized void close() {
        poll();
        closed = true;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
