package dev.hustings.junit;

import dev.hustings.harness.scenario.Bundles;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.harness.text.Yaml;
import dev.hustings.systems.Systems;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Finds the scenario that a {@link ClusterTest} names. */
final class Scenarios {
    private Scenarios() {}

    static Scenario of(ClusterTest test, ExtensionContext context) {
        if (test.value().isEmpty() == test.method().isEmpty()) {
            throw new ScenarioException("@ClusterTest takes either a system or file, as in @ClusterTest(\"raft-node\"),"
                    + " or a method that returns the scenario, as in @ClusterTest(method = \"cluster\")");
        }
        Scenario scenario = test.method().isEmpty()
                ? named(test.value(), context.getRequiredTestClass())
                : returnedBy(test.method(), context);
        if (scenario.plan().script() != null) {
            throw new ScenarioException(
                    "A @ClusterTest does its own steps, so its scenario takes no script; run that in a @FaultTest");
        }
        return test.nodes() == 0 ? scenario : scenario.nodes(test.nodes());
    }

    private static Scenario named(String name, Class<?> testClass) {
        if (Bundles.systems().contains(name)) {
            return Scenario.of(Systems.bundled(name));
        }
        Path file = Optional.of(Path.of(name))
                .filter(Files::isRegularFile)
                .or(() -> Stream.of(testClass.getResource(name), testClass.getResource("/" + name))
                        .filter(url -> url != null && url.getProtocol().equals("file"))
                        .map(url -> Path.of(URI.create(url.toString())))
                        .findFirst())
                .orElseThrow(() -> new ScenarioException("'" + name + "' is not a file in "
                        + Path.of("").toAbsolutePath() + " or among the test's resources, nor a bundled system ("
                        + String.join(", ", Bundles.systems()) + ")"));
        return Yaml.read(file).find("system").isPresent() ? Scenario.read(file) : Scenario.of(Systems.file(file));
    }

    /** A nested test may use a method of a class around it. */
    private static Scenario returnedBy(String name, ExtensionContext context) {
        List<Object> instances =
                new ArrayList<>(context.getRequiredTestInstances().getAllInstances());
        Collections.reverse(instances);
        return instances.stream()
                .flatMap(instance -> ReflectionSupport.findMethod(instance.getClass(), name)
                        .filter(method -> method.getReturnType() == Scenario.class)
                        .map(method -> (Scenario) Objects.requireNonNull(
                                ReflectionSupport.invokeMethod(method, instance), name + "() returned null"))
                        .stream())
                .findFirst()
                .orElseThrow(() -> new ScenarioException(
                        context.getRequiredTestClass().getName() + " needs a method 'Scenario " + name + "()'"));
    }
}
