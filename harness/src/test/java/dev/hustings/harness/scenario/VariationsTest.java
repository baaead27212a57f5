package dev.hustings.harness.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.harness.text.Template;
import dev.hustings.history.FaultKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariationsTest {
    @TempDir
    Path dir;

    @BeforeEach
    void writeOriginal() throws IOException {
        Files.writeString(dir.resolve("server.yaml"), """
                start: server --old
                checks: { rejoin: false, progress: false }
                client: { port: 1, read: GET /, write: PUT /, add: PUT /add, elements: GET /all }
                """);
        Files.writeString(dir.resolve("bug.yaml"), """
                name: bug
                system: server.yaml
                nodes: 3
                script: [kill: n1]
                """);
    }

    private Plan read(String yaml) throws IOException {
        return Scenario.read(Files.writeString(dir.resolve("control.yaml"), yaml))
                .plan();
    }

    @Test
    void keepsAllThatItDoesNotChangeButTheName() throws IOException {
        Plan plan = read("use: bug.yaml\nsystem: { args: [--fixed] }\nchecks: { progress: true }");
        assertThat(plan.name()).isEqualTo("control");
        assertThat(plan.nodes()).hasSize(3);
        assertThat(plan.script()).hasSize(1);
        assertThat(plan.subject().nodes().get(0).first().words())
                .extracting(Template::text)
                .containsExactly("server", "--old", "--fixed");
        assertThat(plan.checks().switches()).isEqualTo(Map.of("rejoin", false, "progress", true));
    }

    @Test
    void randomFaultsReplaceTheScript() throws IOException {
        Plan plan = read("use: bug.yaml\nfaults: [pause]");
        assertThat(plan.script()).isNull();
        assertThat(plan.faults()).containsExactly(FaultKind.PAUSE);
    }

    @Test
    void refusesWhatItCannotFollow() {
        assertThatThrownBy(() -> read("use: etcd"))
                .hasMessageContaining("control.yaml:1")
                .hasMessageContaining("'system'");
        assertThatThrownBy(() -> read("use: control.yaml")).hasMessageContaining("use each other");
    }

    @Test
    void theSetWorkloadTakesNoRegisterSteps() {
        assertThatThrownBy(() -> read("use: bug.yaml\nworkload: set\nscript: [read: n1]"))
                .hasMessageContaining("set workload");
    }
}
