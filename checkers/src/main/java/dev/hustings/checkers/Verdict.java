package dev.hustings.checkers;

/** What a check concluded, from the least grave to the gravest. */
public enum Verdict {
    /** The check does not apply to this system. */
    SKIPPED,
    VALID,
    UNKNOWN,
    INVALID;

    /** The graver of the two. */
    public Verdict and(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
