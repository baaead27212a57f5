package dev.hustings.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;

/**
 * Compiles and runs the Java in the README and the docs. A snippet is types and methods, or else statements. A page's
 * snippets are members of one class, so a test may use a class that another snippet declares. The files that
 * they read are among the test's resources.
 */
class DocsTest {
    private static final Path ROOT = Path.of(System.getProperty("hustings.root"));
    private static final Pattern SNIPPET = Pattern.compile("(?ms)^ *```java *\\n(.*?)^ *```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*;");
    private static final Pattern MEMBER =
            Pattern.compile("(?m)^(@\\w|(public |final |static |sealed )*(class|record|interface|enum) )");
    private static final String IMPORTS = Stream.of(
                    "dev.hustings.checkers",
                    "dev.hustings.checkers.linear",
                    "dev.hustings.harness",
                    "dev.hustings.harness.client",
                    "dev.hustings.harness.scenario",
                    "dev.hustings.history",
                    "dev.hustings.history.format",
                    "dev.hustings.junit",
                    "dev.hustings.node.bugs",
                    "dev.hustings.node.sim",
                    "dev.hustings.systems",
                    "java.net",
                    "java.net.http",
                    "java.nio.file",
                    "java.time",
                    "java.util",
                    "java.util.concurrent.atomic",
                    "org.junit.jupiter.api",
                    "static dev.hustings.history.FaultKind",
                    "static java.time.Duration",
                    "static org.awaitility.Awaitility",
                    "static org.junit.jupiter.api.Assertions")
            .map(name -> "import " + name + ".*;\n")
            .collect(Collectors.joining());

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md") && Files.exists(file))
                    .toList()) {
                if (SNIPPET.matcher(Files.readString(page)).find()) {
                    pages.add(ROOT.relativize(page));
                }
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void compiles(Path page, @TempDir Path dir) throws IOException {
        compile(page, dir);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("pages")
    void runs(Path page, @TempDir Path dir) throws IOException {
        compile(page, dir);
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        try (var loader = new URLClassLoader(new URL[] {dir.toUri().toURL()}, usual)) {
            thread.setContextClassLoader(loader);
            Launch launch = Launch.of(List.of(DiscoverySelectors.selectPackage("docs")), Map.of("hustings.seeds", "1"));
            assertThat(launch.failures).isEmpty();
            assertThat(launch.passed).as("tests or statements in " + page).isNotEmpty();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    private static void compile(Path page, Path dir) throws IOException {
        var imports = new StringBuilder(IMPORTS);
        var members = new StringBuilder();
        for (MatchResult found :
                SNIPPET.matcher(Files.readString(ROOT.resolve(page))).results().toList()) {
            String snippet = found.group(1).stripTrailing().stripIndent();
            IMPORT.matcher(snippet).results().forEach(line -> imports.append(line.group()));
            String code = IMPORT.matcher(snippet).replaceAll("").replace("Path.of(\"", "Path.of(\"src/test/resources/");
            members.append(
                    MEMBER.matcher(code).find()
                            ? code.replaceAll("(?m)^((public |final )*class )", "static $1")
                            : "@Test void at" + found.start() + "() throws Exception {\n" + code + "\n}");
            members.append('\n');
        }
        Path source = Files.writeString(
                dir.resolve("Page.java"), "package docs;\n" + imports + "\nclass Page {\n" + members + "}\n");
        var messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-d",
                        dir.toString(),
                        source.toString());
        assertThat(status)
                .as(page + ": " + messages.toString(StandardCharsets.UTF_8))
                .isZero();
    }
}
