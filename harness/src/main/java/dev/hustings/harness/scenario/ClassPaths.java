package dev.hustings.harness.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.harness.cluster.Folders;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Template;
import dev.hustings.sandbox.Cache;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a {@code classpath} into files. An entry is a jar, a folder, {@code folder/*}, a source file or a Maven artifact. */
public final class ClassPaths {
    private ClassPaths() {}

    /** The compiled sources, then the files in the order given, then the artifacts with all that they need. */
    public static List<Path> resolve(List<Template> entries, Path scenarioDir) {
        if (entries.isEmpty()) {
            return List.of();
        }
        Place place = entries.get(0).place();
        List<Path> files = new ArrayList<>();
        List<Path> sources = new ArrayList<>();
        List<String> artifacts = new ArrayList<>();
        try {
            for (Template entry : entries) {
                String text = entry.text();
                if (Maven.isArtifact(text)) {
                    artifacts.add(text);
                    continue;
                }
                for (String part : text.split(File.pathSeparator, -1)) {
                    (part.endsWith(".java") ? sources : files)
                            .addAll(expand(scenarioDir.resolve(part).normalize(), entry.place()));
                }
            }
            files.addAll(Maven.jars(artifacts, place));
            if (!sources.isEmpty()) {
                files.add(0, compile(sources, files, place));
            }
        } catch (IOException e) {
            throw place.error("cannot make the classpath: " + e);
        }
        return List.copyOf(files);
    }

    private static String join(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static List<Path> expand(Path path, Place place) {
        if (!path.endsWith("*")) {
            return List.of(path);
        }
        try (Stream<Path> all = Files.list(path.resolveSibling(""))) {
            return all.filter(jar -> jar.toString().endsWith(".jar")).sorted().toList();
        } catch (IOException e) {
            throw place.error("cannot list the jars in " + path.getParent() + " (" + e + "); build the project first");
        }
    }

    /** The harness's own classes are in sight, since the source may be a client. */
    private static Path compile(List<Path> sources, List<Path> libraries, Place place) throws IOException {
        String classPath = join(libraries) + File.pathSeparator + System.getProperty("java.class.path");
        StringBuilder identity = new StringBuilder(Runtime.version() + classPath);
        for (Path source : sources) {
            identity.append(Files.readString(source));
        }
        return Cache.entry("compiled.jar", identity.toString().getBytes(UTF_8), jar -> {
            Path classes = Files.createTempDirectory("hustings-classes");
            try {
                List<String> words = new ArrayList<>(
                        List.of("-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-d", classes.toString()));
                sources.forEach(source -> words.add(source.toString()));
                tool("javac", words, place);
                tool("jar", List.of("cf", jar.toString(), "-C", classes.toString(), "."), place);
            } finally {
                Folders.delete(classes);
            }
        });
    }

    private static void tool(String name, List<String> words, Place place) {
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        int status = ToolProvider.findFirst(name)
                .orElseThrow(
                        () -> place.error("a source file on a classpath needs a JDK, and this Java has no " + name))
                .run(writer, writer, words.toArray(String[]::new));
        if (status != 0) {
            throw place.error(name + " failed:\n" + output.toString().indent(4).stripTrailing());
        }
    }
}
