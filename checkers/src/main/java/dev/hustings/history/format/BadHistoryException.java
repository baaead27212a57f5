package dev.hustings.history.format;

import java.nio.file.Path;

/** A file that is no well-formed, consistent history. The message is {@code FILE:LINE: REASON}. */
public final class BadHistoryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Path file;
    private final int line;
    private final String reason;

    public BadHistoryException(Path file, int line, String reason) {
        super(file + (line > 0 ? ":" + line : "") + ": " + reason);
        this.file = file;
        this.line = line;
        this.reason = reason;
    }

    public Path file() {
        return file;
    }

    /** From 1, or 0 where the fault is the whole file's. */
    public int line() {
        return line;
    }

    public String reason() {
        return reason;
    }
}
