package dev.hustings.sandbox;

import dev.hustings.sandbox.intercept.Interception;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Opens sandboxes, and says whether this machine can. */
public final class Sandboxes {
    private static final int MAX_NODES = 100;
    private static final Pattern HOST_NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}");

    private Sandboxes() {}

    /** One thing that a sandbox needs. If it is not {@code ok}, the detail gives the cause and the remedy. */
    public record Finding(String what, boolean ok, String detail) {}

    /** Makes the nodes' addresses and network. No node runs yet. */
    public static Sandbox open(SandboxSpec spec, SandboxListener listener) {
        validate(spec);
        try {
            return new AgentSandbox(LocalAgent.start(), null, spec, listener);
        } catch (SandboxException e) {
            throw obstacle().map(why -> new SandboxException(why, e)).orElse(e);
        }
    }

    /** Like {@link #open(SandboxSpec, SandboxListener)}, with an agent that runs elsewhere. */
    public static Sandbox open(SandboxSpec spec, SandboxListener listener, Supplier<RemoteAgent> start) {
        validate(spec);
        RemoteAgent agent = start.get();
        return new AgentSandbox(agent.process(), agent.gateway(), spec, listener);
    }

    /** Why no agent can start on this machine, with the remedy; empty if one can. */
    public static Optional<String> obstacle() {
        return Diagnosis.prerequisites().stream()
                .filter(finding -> !finding.ok())
                .map(Finding::detail)
                .findFirst();
    }

    private static void validate(SandboxSpec spec) {
        if (spec.nodes().size() > MAX_NODES) {
            throw new SandboxException("A sandbox holds at most " + MAX_NODES + " nodes, not "
                    + spec.nodes().size() + ".");
        }
        Set<String> taken = new HashSet<>(List.of(Sandbox.CLIENTS, "localhost"));
        for (SandboxSpec.Node node : spec.nodes()) {
            String problem = "";
            if (!HOST_NAME.matcher(node.name()).matches()) {
                problem = "needs a name that can be a host name: up to 63 letters, digits, dots and hyphens";
            } else if (!taken.add(node.name())) {
                problem = "needs another name, as that one is taken";
            } else if (!node.dir().isAbsolute() || !Files.isDirectory(node.dir())) {
                problem = "needs a folder that exists, by its absolute path, not " + node.dir();
            } else if (node.dir().startsWith("/run")) {
                problem = "needs a folder outside /run, which the sandbox hides";
            }
            if (!problem.isEmpty()) {
                throw new SandboxException("Node " + node.name() + " " + problem + ".");
            }
        }
    }

    /** Tries each thing that a sandbox needs, and ends by opening one. */
    public static List<Finding> diagnose() {
        List<Finding> findings = new ArrayList<>(Diagnosis.prerequisites());
        if (!findings.stream().allMatch(Finding::ok)) {
            return findings;
        }
        SandboxSpec spec = new SandboxSpec(List.of(new SandboxSpec.Node("n1", Path.of("/"), null)), 0, false, false);
        try (Sandbox sandbox = open(spec, new LocalAgent.Deaf())) {
            String recovery = sandbox.retransmitCap()
                    .map(cap -> "TCP resumes within " + cap.toMillis() + " ms of a heal")
                    .orElse("TCP can take as long as a cut lasted to resume, which Linux 6.15 would shorten");
            findings.add(new Finding("sandbox", true, "opens; " + recovery));
        } catch (SandboxException e) {
            findings.add(new Finding("sandbox", false, String.valueOf(e.getMessage())));
            return findings;
        }
        List<String> problems = Interception.problems();
        findings.add(new Finding(
                "clock and disk faults",
                problems.isEmpty(),
                problems.isEmpty() ? "supported" : String.join(" ", problems)));
        return findings;
    }
}
