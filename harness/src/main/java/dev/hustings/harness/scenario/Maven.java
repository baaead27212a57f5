package dev.hustings.harness.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.harness.cluster.Folders;
import dev.hustings.harness.text.Place;
import dev.hustings.sandbox.Cache;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fetches artifacts by running the user's Maven, so that their mirrors and local repository apply. */
final class Maven {
    private static final int PATIENCE_MINUTES = 10;
    private static final Pattern ARTIFACT = Pattern.compile("([\\w.-]+):([\\w.-]+):(\\d[\\w.+-]*)(?<!\\.jar)");
    private static final String DEPENDENCY =
            "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>";
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>dev.hustings</groupId><artifactId>classpath</artifactId><version>1</version>
              <dependencies>%s</dependencies>
            </project>
            """;
    private static final String GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";

    private Maven() {}

    /** Whether the text has the form {@code group:artifact:version}. */
    static boolean isArtifact(String text) {
        return ARTIFACT.matcher(text).matches();
    }

    /** The artifacts' jars and those that they need. Maven runs only the first time, or when a jar has since gone. */
    static List<Path> jars(List<String> artifacts, Place place) throws IOException {
        if (artifacts.isEmpty()) {
            return List.of();
        }
        byte[] identity = artifacts.toString().getBytes(UTF_8);
        Cache.Maker fetch = list -> fetch(artifacts, list, place);
        Path list = Cache.entry("classpath.txt", identity, fetch);
        if (!read(list).stream().allMatch(Files::exists)) {
            Files.deleteIfExists(list);
            list = Cache.entry("classpath.txt", identity, fetch);
        }
        return read(list);
    }

    private static List<Path> read(Path list) throws IOException {
        return Arrays.stream(Files.readString(list).strip().split(File.pathSeparator, -1))
                .map(Path::of)
                .toList();
    }

    private static void fetch(List<String> artifacts, Path list, Place place) throws IOException {
        String names = String.join(", ", artifacts);
        System.err.println("hustings: fetching with Maven, once: " + names);
        Path project = Files.createTempDirectory("hustings-maven");
        try {
            Files.writeString(
                    project.resolve("pom.xml"),
                    POM.formatted(artifacts.stream()
                            .map(artifact -> ARTIFACT.matcher(artifact).replaceFirst(DEPENDENCY))
                            .collect(Collectors.joining())));
            Process maven = start(project, list, place);
            CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES)
                    .execute(() -> {
                        if (maven.isAlive()) {
                            maven.descendants().forEach(ProcessHandle::destroyForcibly);
                            maven.toHandle().destroyForcibly();
                        }
                    });
            String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
            if (maven.onExit().join().exitValue() != 0) {
                throw place.error("Maven cannot fetch " + names + " (it is given " + PATIENCE_MINUTES + " minutes):\n"
                        + output.lines().limit(6).collect(Collectors.joining("\n    ", "    ", "")));
            }
        } finally {
            Folders.delete(project);
        }
    }

    private static Process start(Path project, Path list, Place place) {
        // A checkout has the wrapper, and a release has not.
        String home = System.getProperty("hustings.home");
        String program = home != null && Files.isExecutable(Path.of(home, "mvnw"))
                ? Path.of(home, "mvnw").toString()
                : "mvn";
        var builder = new ProcessBuilder(
                        program, "-B", "-q", GOAL, "-DincludeScope=runtime", "-Dmdep.outputFile=" + list)
                .directory(project.toFile())
                .redirectErrorStream(true);
        builder.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        try {
            return builder.start();
        } catch (IOException e) {
            throw place.error("cannot run " + program + " to fetch this. Install Maven, or list the jars themselves");
        }
    }
}
