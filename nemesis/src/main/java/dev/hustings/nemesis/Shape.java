package dev.hustings.nemesis;

import java.util.List;
import java.util.stream.IntStream;

/** The well-known partitions, as groups whose members can reach each other. */
public enum Shape {
    /** The first node alone. */
    ONE,
    /** The largest minority, which holds the first node, and the majority. */
    MAJORITY,
    /** Two halves, and a node in the middle that reaches both. */
    BRIDGE,
    /** Each node reaches a majority, and no two the same one. Three nodes make a chain. */
    RING;

    public List<List<String>> groups(List<String> nodes) {
        int n = nodes.size();
        return switch (this) {
            case ONE -> List.of(nodes.subList(0, 1), nodes.subList(1, n));
            case MAJORITY -> {
                int minority = Math.max(1, (n - 1) / 2);
                yield List.of(nodes.subList(0, minority), nodes.subList(minority, n));
            }
            case BRIDGE -> List.of(nodes.subList(0, n / 2 + 1), nodes.subList(n / 2, n));
            case RING -> n <= 3 ? BRIDGE.groups(nodes) : ring(nodes, (n / 2 + 1) / 2);
        };
    }

    private static List<List<String>> ring(List<String> nodes, int reach) {
        return IntStream.range(0, nodes.size())
                .mapToObj(first -> IntStream.rangeClosed(first, first + reach)
                        .mapToObj(i -> nodes.get(i % nodes.size()))
                        .toList())
                .toList();
    }
}
