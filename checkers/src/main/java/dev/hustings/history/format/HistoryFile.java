package dev.hustings.history.format;

import dev.hustings.history.History;
import java.nio.file.Path;
import java.util.OptionalInt;

/** A history, and where in its file each event stands. */
public final class HistoryFile {
    private final Path path;
    private final History history;
    private final int[] lines;
    private final OptionalInt cutLine;

    HistoryFile(Path path, History history, int[] lines, OptionalInt cutLine) {
        this.path = path;
        this.history = history;
        this.lines = lines;
        this.cutLine = cutLine;
    }

    public Path path() {
        return path;
    }

    public History history() {
        return history;
    }

    /** The line, from 1, on which the event with this index begins. */
    public int line(int event) {
        return lines[event];
    }

    /** The last line, if the file ends in the middle of it. The history holds everything before the cut. */
    public OptionalInt cutLine() {
        return cutLine;
    }
}
