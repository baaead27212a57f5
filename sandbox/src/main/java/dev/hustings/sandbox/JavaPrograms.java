package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Starts Java programs quickly, from jars and class-data archives that are kept in the user's cache folder. */
public final class JavaPrograms {
    private static final int WARM_UP_SECONDS = 60;

    // The JVM's own messages go to the error stream, because the output stream may carry a protocol.
    static final List<String> FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-Xlog:all=warning,cds*=off:stderr",
            "--enable-native-access=ALL-UNNAMED");

    private JavaPrograms() {}

    /** Copies a resource, named as for {@link Class#getResource}, into the cache unless it is there already. */
    public static Path extract(Class<?> owner, String resource) {
        try (InputStream in = owner.getResourceAsStream(resource)) {
            if (in == null) {
                throw new SandboxException(resource + " is missing from the class path. Build the project again.");
            }
            return Cache.store(resource.substring(resource.lastIndexOf('/') + 1), in.readAllBytes());
        } catch (IOException e) {
            throw new SandboxException("Cannot copy " + resource + " into the cache: " + e, e);
        }
    }

    /**
     * The words that run {@code mainClass} on this JVM's Java, to which the caller adds the program's arguments. The
     * first word is the {@code java} program, so JVM options can go after it.
     *
     * <p>The first call for a class path runs the program once with {@code warmUpArgs}, which must make it load its
     * usual classes and exit with 0. If that fails the command still works, but starts more slowly.
     */
    public static List<String> command(List<Path> classPath, String mainClass, List<String> warmUpArgs) {
        return command(classPath, mainClass, List.of(), warmUpArgs.toString(), words -> {
            List<String> warmUp = new ArrayList<>(words);
            warmUp.addAll(warmUpArgs);
            return succeeds(warmUp);
        });
    }

    /** Runs a program to its end, given the words that start it, and says whether it succeeded. */
    interface WarmUp {
        boolean run(List<String> words) throws IOException;
    }

    static List<String> command(
            List<Path> classPath, String mainClass, List<String> options, String warmUpName, WarmUp warmUp) {
        try {
            List<String> jars = new ArrayList<>();
            StringBuilder identity = new StringBuilder(java() + Runtime.version() + FLAGS + mainClass + warmUpName);
            for (Path entry : classPath) {
                // A JVM archives classes from jars only.
                Path jar = Files.isDirectory(entry) ? pack(entry) : entry.toAbsolutePath();
                jars.add(jar.toString());
                identity.append(stamp(jar));
            }
            List<String> program = new ArrayList<>(options);
            program.addAll(List.of("-cp", String.join(File.pathSeparator, jars), mainClass));
            Path archive = Cache.entry("classes.jsa", identity.toString().getBytes(UTF_8), file -> {
                if (!warmUp.run(words(List.of("-XX:ArchiveClassesAtExit=" + file), program))) {
                    Files.deleteIfExists(file);
                }
            });
            return words(Files.exists(archive) ? List.of("-XX:SharedArchiveFile=" + archive) : List.of(), program);
        } catch (IOException e) {
            throw new SandboxException("Cannot prepare " + mainClass + " in the cache: " + e, e);
        }
    }

    /** This JVM's {@code java} program. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    private static List<String> words(List<String> options, List<String> program) {
        List<String> words = new ArrayList<>();
        words.add(java());
        words.addAll(FLAGS);
        words.addAll(options);
        words.addAll(program);
        return words;
    }

    private static boolean succeeds(List<String> words) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            return process.waitFor(WARM_UP_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path pack(Path folder) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        StringBuilder identity = new StringBuilder();
        for (Path file : files) {
            identity.append(stamp(file));
        }
        return Cache.entry("classes.jar", identity.toString().getBytes(UTF_8), jar -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                for (Path file : files) {
                    zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
                    Files.copy(file, zip);
                }
            }
            Files.write(jar, bytes.toByteArray());
        });
    }

    private static String stamp(Path file) throws IOException {
        return file.toAbsolutePath() + " " + Files.size(file) + " "
                + Files.getLastModifiedTime(file).to(TimeUnit.NANOSECONDS) + "\n";
    }
}
