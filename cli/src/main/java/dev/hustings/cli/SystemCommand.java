package dev.hustings.cli;

import dev.hustings.harness.scenario.Bundles;
import dev.hustings.harness.text.Place;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "system", description = "List the bundled systems, or print one's file to copy and adapt.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SystemCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "A bundled system.")
    @Nullable
    String name;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        String wanted = name;
        if (wanted == null) {
            Bundles.systems().forEach(out::println);
        } else {
            byte[] file = Bundles.file(wanted)
                    .orElseThrow(() -> new Place("hustings", 0).unknown("system", wanted, Bundles.systems()));
            out.print(new String(file, StandardCharsets.UTF_8));
        }
    }
}
