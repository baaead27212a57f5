package dev.hustings.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What was known before the run began.
 *
 * @param systems the system under test first, then the services that it depends on
 * @param model the name of the model that the operations follow; null if the run has none
 * @param workload whether clients ran all along, rather than only where a script placed an operation
 * @param random whether a strategy chose the faults, rather than a script or a test
 * @param faults the kinds of fault that a random run was asked for
 * @param retransmitCap the longest that TCP waits between retransmissions; null where the kernel cannot cap it
 */
public record Header(
        String name,
        long seed,
        Instant startedAt,
        List<SystemInfo> systems,
        @Nullable String model,
        boolean workload,
        boolean random,
        Set<FaultKind> faults,
        @Nullable Duration retransmitCap,
        CheckSettings checks) {

    /** The system under test. */
    public SystemInfo subject() {
        return systems.get(0);
    }

    /** The systems that the subject depends on. Where there are any, its nodes contend for a lease or lock in them. */
    public List<SystemInfo> services() {
        return systems.subList(1, systems.size());
    }

    /** Every node, those of the system under test first. */
    public List<String> nodes() {
        return systems.stream().flatMap(system -> system.nodes().stream()).toList();
    }
}
