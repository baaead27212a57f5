package dev.hustings.checkers.cluster;

import java.util.List;
import java.util.Set;

/**
 * A state of the cluster in which a correct system must find a leader.
 *
 * @param nodes the calm majority, and every node that can influence it
 * @param shape equal for two states only if nothing that bears on those nodes' election differs
 * @param settledAt when TCP has retried every connection among them that a fault had stalled
 */
public record Calm(List<String> nodes, Set<String> shape, long settledAt) {}
