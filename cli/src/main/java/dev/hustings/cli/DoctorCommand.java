package dev.hustings.cli;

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
            output.line(String.format(
                    Locale.ROOT, "%-8s %s: %s", finding.ok() ? "ok" : "MISSING", finding.what(), finding.detail()));
        }
        return findings.stream().allMatch(Sandboxes.Finding::ok) ? 0 : Exit.BROKEN;
    }
}
