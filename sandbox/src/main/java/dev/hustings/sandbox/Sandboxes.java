package dev.hustings.sandbox;

import java.util.List;

/** Opens sandboxes, and says whether this machine can. */
@SuppressWarnings("DoNotCallSuggester")
public final class Sandboxes {
    private Sandboxes() {}

    /** One thing that a sandbox needs. If it is not {@code ok}, the detail gives the cause and the remedy. */
    public record Finding(String what, boolean ok, String detail) {}

    /** Makes the nodes' addresses and network. No node runs yet. */
    public static Sandbox open(SandboxSpec spec, SandboxListener listener) {
        throw new SandboxException("Sandboxes are unsupported.");
    }

    public static List<Finding> diagnose() {
        return List.of();
    }
}
