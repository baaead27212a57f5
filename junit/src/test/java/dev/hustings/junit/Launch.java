package dev.hustings.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.reporting.FileEntry;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests as a user's build would, and keeps what that build would see. */
final class Launch implements TestExecutionListener {
    final List<String> passed = new CopyOnWriteArrayList<>();
    final List<Throwable> failures = new CopyOnWriteArrayList<>();
    final List<Path> files = new CopyOnWriteArrayList<>();

    static Launch of(Class<?> tests, String method) {
        return of(tests, method, Map.of());
    }

    static Launch of(Class<?> tests, String method, Map<String, String> properties) {
        return of(
                Arrays.stream(tests.getDeclaredMethods())
                        .filter(each -> each.getName().equals(method))
                        .map(each -> DiscoverySelectors.selectMethod(tests, each))
                        .toList(),
                properties);
    }

    static Launch of(Class<?> tests, Map<String, String> properties) {
        return of(List.of(selectClass(tests)), properties);
    }

    static Launch of(List<? extends DiscoverySelector> selectors, Map<String, String> properties) {
        var launch = new Launch();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectors)
                                .configurationParameters(properties)
                                .build(),
                        launch);
        return launch;
    }

    Throwable failure() {
        assertThat(failures).hasSize(1);
        return failures.get(0);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        result.getThrowable().ifPresent(failures::add);
        if (test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            passed.add(test.getDisplayName());
        }
    }

    @Override
    public void fileEntryPublished(TestIdentifier test, FileEntry file) {
        files.add(file.getPath());
    }
}
