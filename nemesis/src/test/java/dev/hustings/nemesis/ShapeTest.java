package dev.hustings.nemesis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeTest {
    private static List<Set<String>> reach(Shape shape, int size) {
        List<String> nodes = Clusters.system("n", size).nodes();
        return nodes.stream()
                .map(node -> shape.groups(nodes).stream()
                        .filter(group -> group.contains(node))
                        .flatMap(List::stream)
                        .collect(Collectors.toSet()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 6, 7, 9, 25})
    void inARingEachNodeReachesADifferentMajority(int size) {
        assertThat(reach(Shape.RING, size))
                .doesNotHaveDuplicates()
                .allSatisfy(seen -> assertThat(seen.size()).isBetween(size / 2 + 1, size - 1));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5, 7})
    void onlyTheBridgeReachesEveryone(int size) {
        assertThat(reach(Shape.BRIDGE, size))
                .filteredOn(seen -> seen.size() == size)
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5, 7})
    void theFirstNodeIsInTheLargestMinority(int size) {
        assertThat(reach(Shape.MAJORITY, size).get(0)).hasSize((size - 1) / 2);
    }
}
