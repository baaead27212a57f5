package dev.hustings.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a command printed, on both streams, and its exit code. */
record Cli(int code, String output) {
    static final Path ROOT = Path.of(System.getProperty("hustings.root"));

    static Cli of(Object... args) {
        var text = new StringWriter();
        var writer = new PrintWriter(text);
        int code = Main.execute(
                writer, writer, Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Cli(code, text.toString());
    }

    /** Writes a scenario beside the run's folder, and runs it. */
    static Cli run(Path out, String scenario) throws IOException {
        return of("run", Files.writeString(Path.of(out + ".yaml"), scenario), "--out", out, "--seed", 1);
    }

    /** The command in a JVM of its own, which can be signalled. */
    static Process spawn(Path log, Object... args) throws IOException {
        return process(args).redirectOutput(log.toFile()).start();
    }

    static ProcessBuilder process(Object... args) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.of(args).map(String::valueOf).forEach(words::add);
        return new ProcessBuilder(words).redirectErrorStream(true);
    }
}
