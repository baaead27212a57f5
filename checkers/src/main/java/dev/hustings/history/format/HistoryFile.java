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
    private final boolean mayEndMidValue;

    HistoryFile(Path path, History history, int[] lines, OptionalInt cutLine, boolean mayEndMidValue) {
        this.path = path;
        this.history = history;
        this.lines = lines;
        this.cutLine = cutLine;
        this.mayEndMidValue = mayEndMidValue;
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

    /** Whether the last event's value runs up to the end of the file, so that a 1 may be what is left of a 12. */
    public boolean mayEndMidValue() {
        return mayEndMidValue;
    }
}
