package dev.hustings.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoDockerTest {
    private static final String PLAIN = "{ system: { start: sleep 9 }, script: [sleep: 1ms] }";

    @TempDir
    Path dir;

    private String run(String scenario, String variable, String value) throws IOException {
        return Runs.elsewhere(dir, scenario, Map.of("DOCKER_HOST", "unix://" + dir.resolve("none"), variable, value));
    }

    @Test
    void anImageNeedsDocker() throws IOException {
        assertThat(run(PLAIN.replace("start:", "image: any, start:"), "HUSTINGS_SANDBOX", "auto"))
                .contains("Docker is not available", dir.resolve("none") + ", which does not exist", "start it");
    }

    @Test
    void aMachineWithNeitherIsToldBothRemedies() throws IOException {
        assertThat(run(PLAIN, "PATH", Runs.pathWithoutNamespaces(dir)))
                .contains("does not let this user make namespaces", "Docker is not available");
    }

    @Test
    void aMisspeltSettingIsRefused() throws IOException {
        assertThat(run(PLAIN, "HUSTINGS_SANDBOX", "docker")).contains("'docker'", "local, container or auto");
    }

    @Test
    void aSilentEngineIsGivenUpOn() {
        var answer = new CompletableFuture<String>();
        assertThatThrownBy(() -> Engine.within(Duration.ofMillis(50), "Docker cannot go", "Mend it.", answer::join))
                .isInstanceOf(SandboxException.class)
                .hasMessageContainingAll("Docker cannot go: no answer came", "Mend it.");
        answer.complete("");
    }
}
