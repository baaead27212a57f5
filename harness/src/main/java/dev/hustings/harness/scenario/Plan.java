package dev.hustings.harness.scenario;

import dev.hustings.harness.client.Workload;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.FaultKind;
import dev.hustings.nemesis.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scenario, read and checked, with every default filled in.
 *
 * @param dir what {@code ${scenario.dir}} stands for
 * @param systems the system under test, then its services
 * @param script null for a random run
 * @param interval the baseline strategy's; null for the guided one
 * @param latency the delay on every link between nodes, which no heal removes
 * @param failFast whether a run ends at its first violation
 */
public record Plan(
        String name,
        Path dir,
        @Nullable Long seed,
        List<SystemSpec> systems,
        Duration duration,
        Set<FaultKind> faults,
        @Nullable List<Step> script,
        @Nullable Duration interval,
        Load load,
        Duration latency,
        CheckSettings checks,
        Custom custom,
        boolean failFast) {

    /**
     * What the clients do.
     *
     * @param workload makes a run's workload; null for none
     * @param rate operations a second, over all clients
     * @param timeout how long an operation may take before its outcome is called unknown
     */
    public record Load(@Nullable Supplier<Workload> workload, int clients, double rate, Duration timeout) {}

    public SystemSpec subject() {
        return systems.get(0);
    }

    public List<String> nodes() {
        return systems.stream()
                .flatMap(system -> system.info().nodes().stream())
                .toList();
    }
}
