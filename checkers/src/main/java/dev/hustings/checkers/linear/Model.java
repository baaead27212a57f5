package dev.hustings.checkers.linear;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one object does when its operations come one at a time. Each key of a history is its own object.
 *
 * <p>States and operations must be immutable and have {@code equals} and {@code hashCode}, as records do. The methods
 * must be pure, and are called from several threads.
 *
 * @param <S> the object's state
 * @param <O> an operation, with its result if that is known
 */
public interface Model<S, O> {

    /**
     * An operation that did not fail, as the history has it.
     *
     * @param argument the invocation's value
     * @param completed false if it crashed or is still open: then it may take effect or not, with any result
     * @param result the completion's value, or null if it did not complete
     */
    record Call(
            String f,
            @Nullable Object argument,
            boolean completed,
            @Nullable Object result) {}

    S initial();

    /**
     * Translates a call, once, before the search.
     *
     * @throws IllegalArgumentException if the model has no such operation; the message is shown to the user
     */
    O operation(Call call);

    /** The state after the operation, or empty if it cannot happen, with its result, in this state. */
    Optional<S> step(S state, O operation);

    /** True only if the operation never changes any state. Saying so makes the search much faster. */
    default boolean readOnly(O operation) {
        return false;
    }

    /** The state as an explanation shows it. */
    default String describe(S state) {
        return String.valueOf(state);
    }
}
