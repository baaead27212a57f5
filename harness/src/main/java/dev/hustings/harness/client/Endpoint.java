package dev.hustings.harness.client;

import java.time.Duration;
import java.util.Map;

/**
 * The node that a client is for.
 *
 * @param addresses the IP address of every node, by name, those of the system under test first
 * @param options what the scenario gives under the client's {@code options}
 * @param timeout how long the harness waits for an operation of the workload
 */
public record Endpoint(String node, Map<String, String> addresses, Map<String, String> options, Duration timeout) {

    /** The node's IP address. */
    public String address() {
        return addresses.getOrDefault(node, node);
    }
}
