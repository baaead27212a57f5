package dev.hustings.node.raft;

/** A command, and the term of the leader that accepted it. */
public record Entry(long term, Command command) {
    private static final int OVERHEAD_BYTES = 16;

    /** At least its size on the wire, where each character is one byte. */
    int bytes() {
        if (command instanceof Request.Put put) {
            return OVERHEAD_BYTES + put.key().length() + put.value().length();
        }
        if (command instanceof Request.CompareAndSet cas) {
            return OVERHEAD_BYTES
                    + cas.key().length()
                    + cas.expected().length()
                    + cas.value().length();
        }
        return OVERHEAD_BYTES;
    }
}
