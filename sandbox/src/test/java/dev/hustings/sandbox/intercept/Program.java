package dev.hustings.sandbox.intercept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.testing.Needs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A program under an interception, which answers lines with lines. */
final class Program implements AutoCloseable {
    final Process process;
    private final BufferedReader out;

    Program(Interception node, Path folder, List<String> words) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().putAll(node.environment(Map.of()));
        process = node.spawn(builder.redirectErrorStream(true)::start);
        out = process.inputReader(UTF_8);
    }

    static void requireSupport() {
        List<String> problems = Interception.problems();
        Needs.that(problems.isEmpty(), problems.toString());
    }

    /** Compiles a C or Go resource of this package into the folder. */
    static List<String> compile(String name, Path folder, String... options) throws Exception {
        Path source = Files.createTempDirectory(folder, "build").resolve(name);
        try (InputStream in = Program.class.getResourceAsStream(name)) {
            Files.copy(in, source);
        }
        String program = source.resolveSibling("program").toString();
        List<String> words = new ArrayList<>(
                name.endsWith(".go")
                        ? List.of(Needs.program("go").toString(), "build")
                        : List.of(Needs.program("cc").toString(), "-w", "-pthread"));
        words.addAll(List.of(options));
        words.addAll(List.of("-o", program, source.toString()));
        Process compiler = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(output).isZero();
        return List.of(program);
    }

    static List<String> javaClocks(String javaHome) throws Exception {
        Path classes = Path.of(JavaClocks.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return List.of(
                javaHome + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                classes.toString(),
                JavaClocks.class.getName());
    }

    void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    String hear() throws IOException {
        return out.readLine();
    }

    String ask(String line) throws IOException {
        tell(line);
        return hear();
    }

    long[] numbers(String line) throws IOException {
        return Arrays.stream(ask(line).split(" ", -1))
                .mapToLong(Long::parseLong)
                .toArray();
    }

    /** The program's clocks, read at some moment between two readings of this JVM's. */
    record Reading(long wall, long monotonic, long before, long after) {}

    Reading read() throws IOException {
        long before = System.nanoTime();
        long[] clocks = numbers("now");
        return new Reading(clocks[0], clocks[1], before, System.nanoTime());
    }

    void signal(String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Kills it, and leaves what it had printed to be heard. */
    void kill() throws InterruptedException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
        process.waitFor();
    }

    @Override
    public void close() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
