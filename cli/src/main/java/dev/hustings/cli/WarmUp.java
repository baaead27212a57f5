package dev.hustings.cli;

import dev.hustings.harness.cluster.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Does a little of everything, so that the launcher can archive the classes that the commands load. */
public final class WarmUp {
    private static final String SCENARIO = """
            system: raft-node
            nodes: 3
            duration: 500ms
            """;

    private WarmUp() {}

    public static void main(String[] args) throws IOException {
        Path dir = Files.createTempDirectory("hustings");
        var silent = new PrintWriter(Writer.nullWriter());
        Path run = dir.resolve("run");
        try {
            String scenario =
                    Files.writeString(dir.resolve("warm-up.yaml"), SCENARIO).toString();
            Main.execute(silent, silent, "--help");
            Main.execute(silent, silent, "run", scenario, "--out", run.toString());
            Main.execute(
                    silent,
                    silent,
                    "check",
                    run.toString(),
                    run.resolve("history.edn").toString());
        } finally {
            Folders.delete(dir);
        }
        System.exit(0);
    }
}
