package dev.hustings.cli;

import dev.hustings.harness.scenario.Starter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "init", description = "Write a commented scenario to begin with, and its schema for editors.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class InitCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A new file. Default: scenario.yaml.")
    Path file = Path.of("scenario.yaml");

    @Option(names = "--system", paramLabel = "NAME", description = "A bundled system, in place of your own server.")
    @Nullable
    String system;

    @Override
    public void run() {
        Starter.write(file, system);
        Output output = Output.of(spec);
        output.line("Wrote " + file + ". Editors complete it from " + Starter.SCHEMA + ", beside it.");
        output.line((system == null ? "Describe your server in it, then: " : "Next: ") + Output.command("probe", file));
    }
}
