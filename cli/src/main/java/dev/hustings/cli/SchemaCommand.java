package dev.hustings.cli;

import dev.hustings.harness.scenario.Starter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Print the JSON Schema of scenarios and system files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SchemaCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine().getOut().print(Starter.schema());
    }
}
