package dev.hustings.harness.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Template;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathsTest {
    @TempDir
    Path dir;

    private List<Path> resolve(String... entries) {
        return ClassPaths.resolve(
                Stream.of(entries).map(entry -> new Template(entry, Place.JAVA)).toList(), dir);
    }

    private Object answer(int number) throws Exception {
        Files.writeString(dir.resolve("A.java"), "public class A { public static int answer = " + number + "; }");
        try (var loader =
                new URLClassLoader(new URL[] {resolve("A.java").get(0).toUri().toURL()})) {
            return loader.loadClass("A").getField("answer").get(null);
        }
    }

    @Test
    void compilesASourceAgainWhenItChanges() throws Exception {
        assertThat(answer(1)).isEqualTo(1);
        assertThat(answer(2)).isEqualTo(2);
    }

    @Test
    void showsTheCompilersComplaint() throws IOException {
        Files.writeString(dir.resolve("B.java"), "class B { Missing field; }");
        assertThatThrownBy(() -> resolve("B.java"))
                .hasMessageContaining("B.java:1")
                .hasMessageContaining("Missing");
        assertThatThrownBy(() -> resolve("Absent.java")).hasMessageContaining("Absent.java");
    }

    @Test
    void tellsAnArtifactFromPathsJoinedByColons() {
        assertThat(Maven.isArtifact("org.jgroups:jgroups-raft:1.0.12.Final")).isTrue();
        assertThat(resolve("a:b:1.jar", "c:d:e")).hasSize(6).first().isEqualTo(dir.resolve("a"));
    }

    @Test
    @Tag("slow")
    void fetchesAnArtifactWithWhatItNeeds() {
        assertThat(resolve("org.slf4j:slf4j-simple:2.0.17"))
                .allMatch(Files::isRegularFile)
                .extracting(jar -> jar.getFileName().toString())
                .containsExactly("slf4j-simple-2.0.17.jar", "slf4j-api-2.0.17.jar");
    }
}
