package dev.hustings.history.format;

import dev.hustings.history.History;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a history in any format, which it recognises from the content. */
public final class Histories {
    /** How deep a value may nest. */
    static final int MAX_DEPTH = 200;

    private static final int HEAD_BYTES = 8192;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private Histories() {}

    /**
     * Reads a file, or the history.jsonl of a run's folder. A last line that was cut short is left out.
     *
     * @throws BadHistoryException if it cannot be read or is malformed
     */
    public static History read(Path fileOrRunFolder) {
        return load(fileOrRunFolder).history();
    }

    /** Like {@link #read}, and also tells each event's line and whether the last line was cut short. */
    public static HistoryFile load(Path fileOrRunFolder) {
        Path file = Files.isDirectory(fileOrRunFolder) ? inFolder(fileOrRunFolder) : fileOrRunFolder;
        if (!Files.exists(file)) {
            throw new BadHistoryException(file, 0, "no such file");
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            return load(file, in);
        } catch (IOException e) {
            throw new BadHistoryException(file, 0, "cannot be read: " + e.getMessage());
        }
    }

    /** Our runs and Jepsen's both keep a folder a run. */
    private static Path inFolder(Path folder) {
        for (String name : new String[] {"history.jsonl", "history.edn"}) {
            if (Files.exists(folder.resolve(name))) {
                return folder.resolve(name);
            }
        }
        throw new BadHistoryException(folder, 0, "the folder has no history.jsonl or history.edn");
    }

    static HistoryFile load(Path file, InputStream bytes) throws IOException {
        // Buffered, because a bare FileInputStream seeks in readNBytes, which a pipe refuses.
        var in = new PushbackInputStream(new BufferedInputStream(bytes), HEAD_BYTES);
        byte[] start = in.readNBytes(HEAD_BYTES);
        String head = new String(start, StandardCharsets.ISO_8859_1);
        int skip = head.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        in.unread(start, skip, start.length - skip);
        var entries = new Entries();
        try {
            read(head.substring(skip), in, entries);
        } catch (Malformed e) {
            throw new BadHistoryException(file, entries.line(), String.valueOf(e.getMessage()));
        }
        return entries.toFile(file);
    }

    private static void read(String head, InputStream in, Entries entries) throws IOException {
        if (head.isBlank() && head.length() < HEAD_BYTES - BYTE_ORDER_MARK.length()) {
            throw new Malformed("the file is empty");
        }
        int nul = head.indexOf(0);
        if (nul >= 0 && nul < 4) {
            throw new Malformed("this is not UTF-8 text; unpack it, or save it as UTF-8");
        }
        String text = head.stripLeading();
        String entry = text.startsWith("[") ? text.substring(1).stripLeading() : text;
        if (entry.startsWith("{") && entry.substring(1).stripLeading().startsWith("\"")) {
            JsonReader.read(in, entries);
        } else if (entry.isEmpty() || "{(;#]".indexOf(entry.charAt(0)) >= 0) {
            EdnReader.read(in, entries);
        } else {
            LogReader.read(in, entries);
        }
    }
}
