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
        return address(node);
    }

    /**
     * The IP address for a host that a node names, as in a redirect. Only the nodes resolve each other's names, since
     * every cluster has an n1. Any other host is returned as it is.
     */
    public String address(String host) {
        return addresses.getOrDefault(host, host);
    }
}
