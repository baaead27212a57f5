package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JavaProgramsTest {
    @Test
    void callersAtOnceGetOneWholeCopy() {
        List<Path> copies = IntStream.range(0, 8)
                .parallel()
                .mapToObj(i -> JavaPrograms.extract(Probe.class, "Probe.class"))
                .distinct()
                .toList();
        assertThat(copies).hasSize(1);
        assertThat(copies.get(0))
                .hasSameBinaryContentAs(Rig.origin(Probe.class).resolve("dev/hustings/sandbox/Probe.class"));
    }

    @Test
    void aMissingResourceIsNamed() {
        assertThatThrownBy(() -> JavaPrograms.extract(Probe.class, "absent.jar"))
                .hasMessageContaining("absent.jar");
    }

    @Test
    void aProgramInAFolderOfClassesStartsFromItsArchive() throws IOException {
        List<String> words = new ArrayList<>(Rig.probe());
        words.add(words.indexOf("-cp"), "-Xlog:class+load");
        words.add("warm-up");
        assertThat(new ProcessBuilder(words).start().getInputStream())
                .asString(UTF_8)
                .contains(Probe.class.getName() + " source: shared objects file");
    }

    @Test
    void aFailedWarmUpStillGivesACommand() {
        assertThat(JavaPrograms.command(List.of(Rig.origin(Probe.class)), "Absent", List.of()))
                .endsWith("Absent")
                .noneMatch(word -> word.contains("SharedArchiveFile"));
    }

    @Test
    void entriesThatWentUnusedForLongAreRemoved() throws IOException {
        Path unused = Cache.store("unused", new byte[] {1});
        Path used = Cache.store("used", new byte[] {2});
        for (Path file : List.of(unused, used)) {
            Files.setLastModifiedTime(
                    file.getParent(), FileTime.from(Instant.now().minus(Duration.ofDays(40))));
        }
        Cache.store("used", new byte[] {2});
        Files.delete(Cache.store("new", new byte[] {3}));
        assertThat(unused.getParent()).doesNotExist();
        assertThat(used).exists();
    }
}
