package dev.hustings.sandbox;

import org.jspecify.annotations.Nullable;

/** A failure of the sandbox itself, never of a node. The message gives the cause and, where there is one, the remedy. */
public final class SandboxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SandboxException(String message) {
        super(message);
    }

    public SandboxException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
