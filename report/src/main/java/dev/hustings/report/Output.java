package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A text file that appears whole or not at all, so that a failure halfway leaves the old one as it was. */
final class Output implements Closeable {
    private final Path file;
    private final Path partial;
    private final Writer writer;

    Output(Path file) throws IOException {
        this.file = file;
        this.partial = file.resolveSibling("." + file.getFileName() + ".partial");
        // Unlike Files.newBufferedWriter, this writes half a surrogate pair as '?' rather than throwing.
        this.writer = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(partial), UTF_8));
    }

    static void write(Path file, CharSequence content) throws IOException {
        try (Output output = new Output(file)) {
            output.writer.append(content);
            output.commit();
        }
    }

    Writer writer() {
        return writer;
    }

    void commit() throws IOException {
        writer.close();
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        try {
            writer.close();
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
