package dev.hustings.history.format;

/** What is wrong with the entry being read. {@link Histories} adds the file and the line. */
final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed(String reason) {
        super(reason, null, false, false);
    }
}
