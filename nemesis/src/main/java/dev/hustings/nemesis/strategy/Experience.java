package dev.hustings.nemesis.strategy;

import dev.hustings.checkers.cluster.ClusterState;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** What the runs of one hunt have seen so far, and which tactics led them to new states. Any thread may call it. */
public final class Experience {
    private static final int MAX_STATES = 1_000_000;

    private final Set<Integer> states = new HashSet<>();
    private final Map<Tactic, Integer> tries = new EnumMap<>(Tactic.class);
    private final Map<Tactic, Integer> discoveries = new EnumMap<>(Tactic.class);

    /** How many distinct states the cluster has been seen in. */
    public synchronized int states() {
        return states.size();
    }

    /** Credits the tactic if the state is new. Which node has which part does not matter, nor do the terms' numbers. */
    synchronized void saw(Tactic tactic, List<String> nodes, ClusterState state) {
        long latest = state.latestTerm();
        int shape = nodes.stream()
                .map(node -> List.of(
                                state.role(node).map(Enum::ordinal).orElse(-1),
                                Math.min(2, latest - state.term(node).orElse(latest)),
                                state.isRunning(node),
                                state.isPaused(node),
                                nodes.stream()
                                        .filter(other -> state.linked(node, other))
                                        .count())
                        .hashCode())
                .sorted()
                .toList()
                .hashCode();
        if (states.size() < MAX_STATES && states.add(shape)) {
            discoveries.merge(tactic, 1, Integer::sum);
        }
    }

    /** Orders tactics, the most promising first: the untried, then those that find the most new states a try. */
    synchronized void rank(List<Tactic> tactics, Random random) {
        Map<Tactic, Double> promise = new EnumMap<>(Tactic.class);
        for (Tactic tactic : tactics) {
            double tried = tries.getOrDefault(tactic, 0) + tactic.handicap();
            // The logarithm keeps a noisy tactic from starving the others.
            double yield = 1 + Math.log1p(discoveries.getOrDefault(tactic, 0) / (1 + tried)) / 2;
            promise.put(tactic, yield * random.nextDouble(0.9, 1.1) / (0.01 + tried));
        }
        tactics.sort((a, b) -> Double.compare(promise.getOrDefault(b, 0.0), promise.getOrDefault(a, 0.0)));
    }

    synchronized void tried(Tactic tactic) {
        tries.merge(tactic, 1, Integer::sum);
    }
}
