package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.scenario.SystemSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @TempDir
    Path dir;

    private Bench.Outcome hustings(Object... args) {
        return new Bench(dir).hustings(args);
    }

    @Test
    void writesAScenarioAndTheSchemaThatItNames() throws IOException {
        Path file = dir.resolve("new folder/mine.yaml");

        assertThat(hustings("init", file).expect(0)).contains("probe '" + file + "'");

        assertThat(Scenario.read(file).plan().nodes()).containsExactly("n1", "n2", "n3");
        String schema = Files.readAllLines(file).get(0).replace("# yaml-language-server: $schema=", "");
        assertThat(file.resolveSibling(schema)).hasContent(hustings("schema").text());
    }

    @Test
    void offersOnlyLinesThatWorkOnceUncommented() throws IOException {
        Path file = dir.resolve("mine.yaml");
        hustings("init", file).expect(0);
        Files.writeString(file, Files.readString(file).replaceAll("(?m)^( +)# ( *[a-z-]+:( |$))", "$1$2"));

        SystemSpec system = Scenario.read(file).plan().subject();

        assertThat(system.log().signs()).hasSize(4);
        assertThat(system.setup()).hasSize(1);
        assertThat(system.client()).isNotNull();
    }

    @Test
    void beginsFromABundledSystem() {
        Path file = dir.resolve("mine.yaml");

        assertThat(hustings("init", file, "--system", "ectd").expect(Exit.BAD_INPUT))
                .contains("did you mean 'etcd'");
        hustings("init", file, "--system", "etcd").expect(0);

        assertThat(Scenario.read(file).plan().subject().info().name()).isEqualTo("etcd");
    }

    @Test
    void overwritesNothing() throws IOException {
        Path file = Files.writeString(dir.resolve("mine.yaml"), "mine");
        Path schema = Files.writeString(dir.resolve("hustings.schema.json"), "also mine");

        assertThat(hustings("init", file).expect(Exit.BAD_INPUT)).contains("never overwritten");
        hustings("init", dir.resolve("other.yaml")).expect(0);

        assertThat(file).hasContent("mine");
        assertThat(schema).hasContent("also mine");
    }
}
