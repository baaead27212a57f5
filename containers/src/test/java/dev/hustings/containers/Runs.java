package dev.hustings.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.Run;
import dev.hustings.harness.RunOptions;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.sandbox.JavaPrograms;
import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs a scenario in this JVM or, where the environment matters, in another. */
final class Runs {
    private Runs() {}

    static RunFolder valid(Path dir, String scenario) throws IOException {
        Path file = Files.writeString(dir.resolve("scenario.yaml"), scenario);
        var folder = new RunFolder(dir.resolve("run"));
        RunResult result = Run.of(Scenario.read(file), new RunOptions(1, folder.dir(), ""));
        assertThat(result.verdict()).as(result.headline()).isEqualTo(Verdict.VALID);
        return folder;
    }

    static Process start(Path dir, String scenario, Map<String, String> env) throws IOException {
        var builder = new ProcessBuilder(
                JavaPrograms.java(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Runs.class.getName(),
                dir.toString(),
                scenario);
        builder.environment().putAll(env);
        return builder.redirectErrorStream(true).start();
    }

    /** What another JVM printed, which ends with "valid" or with why there was no sandbox. */
    static String elsewhere(Path dir, String scenario, Map<String, String> env) throws IOException {
        return new String(start(dir, scenario, env).getInputStream().readAllBytes(), UTF_8).strip();
    }

    /** An environment in which the machine seems to forbid namespaces. */
    static String pathWithoutNamespaces(Path dir) throws IOException {
        Path bin = Files.createDirectory(dir.resolve("bin"));
        Path unshare = Files.writeString(bin.resolve("unshare"), "#!/bin/sh\necho not permitted >&2; exit 1\n");
        assertThat(unshare.toFile().setExecutable(true)).isTrue();
        return bin + ":" + System.getenv("PATH");
    }

    public static void main(String[] args) throws IOException {
        try {
            valid(Path.of(args[0]), args[1]);
            System.out.println("valid");
        } catch (SandboxException e) {
            System.out.println(e.getMessage());
        }
    }
}
