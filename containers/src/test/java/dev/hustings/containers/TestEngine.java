package dev.hustings.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.dockerjava.api.model.Container;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps a test to the engine of .ci/with-docker, and checks that it leaves no container there. */
final class TestEngine implements BeforeEachCallback, AfterEachCallback {
    private static final String SETTING = "hustings.sandbox";

    static void sandbox(String where) {
        System.setProperty(SETTING, where);
    }

    private static boolean running() {
        return "hustings-test/agent".equals(System.getenv("HUSTINGS_AGENT_IMAGE"));
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        if (Boolean.getBoolean("hustings.requireDocker")) {
            assertThat(running()).as("the tests run under .ci/with-docker").isTrue();
        }
        assumeTrue(running(), "this test needs .ci/with-docker");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.clearProperty(SETTING);
        if (running()) {
            awaitNoContainer();
        }
    }

    static List<Container> containers() {
        return Engine.ask(
                "list", docker -> docker.listContainersCmd().withShowAll(true).exec());
    }

    static void awaitNoContainer() {
        Awaitility.await().atMost(Duration.ofSeconds(60)).until(TestEngine::containers, List::isEmpty);
    }
}
