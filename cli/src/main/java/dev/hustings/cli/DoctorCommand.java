package dev.hustings.cli;

import dev.hustings.harness.cluster.Containers;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.Sandboxes;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "doctor", description = "Say what this machine supports, and the remedy for what it lacks.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DoctorCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        Output output = Output.of(spec);
        List<Sandboxes.Finding> findings = Sandboxes.diagnose();
        for (Sandboxes.Finding finding : findings) {
            print(output, finding.ok() ? "ok" : "MISSING", finding.what(), finding.detail());
        }
        try {
            String engine = Containers.find().describe();
            boolean instead = Sandboxes.obstacle().isPresent();
            print(output, "ok", "Docker", engine + (instead ? "; the sandbox will run in a container" : ""));
            if (instead) {
                return 0;
            }
        } catch (SandboxException e) {
            print(output, "optional", "containers", String.valueOf(e.getMessage()));
        }
        return findings.stream().allMatch(Sandboxes.Finding::ok) ? 0 : Exit.BROKEN;
    }

    private static void print(Output output, String state, String what, String detail) {
        output.line(String.format(Locale.ROOT, "%-8s %s: %s", state, what, detail));
    }
}
