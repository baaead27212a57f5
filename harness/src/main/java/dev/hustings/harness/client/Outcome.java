package dev.hustings.harness.client;

import org.jspecify.annotations.Nullable;

/** How an operation ended. When in doubt it is {@link Unknown}: a wrong "did not happen" makes a false verdict. */
public sealed interface Outcome {
    Outcome OK = new Ok(null);

    /** It happened. A read gives what it saw, which is null if the key is absent. */
    record Ok(@Nullable Object value) implements Outcome {}

    /** The system considered it, and it did not and will not happen: a compare-and-set found another value. */
    record Failed(String reason) implements Outcome {}

    /** This node would not take it, so it did not and will not happen. */
    record Refused(String reason) implements Outcome {}

    /** Like {@link Refused}, and the node named another as the leader. */
    record Redirected(String leader) implements Outcome {}

    /** It may have happened, or may yet. */
    record Unknown(String reason) implements Outcome {}
}
