package dev.hustings.checkers.linear;

/** An event that no client could have recorded, or an operation that the model lacks. */
public final class InconsistentHistoryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int event;

    InconsistentHistoryException(int event, String reason) {
        super(reason);
        this.event = event;
    }

    /** An index into the history's events. */
    public int event() {
        return event;
    }
}
