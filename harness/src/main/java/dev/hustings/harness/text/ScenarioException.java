package dev.hustings.harness.text;

import org.jspecify.annotations.Nullable;

/** The scenario, or something else that the user gave, is wrong. The message says where, why and what to change. */
public final class ScenarioException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ScenarioException(String message) {
        super(message);
    }

    public ScenarioException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
