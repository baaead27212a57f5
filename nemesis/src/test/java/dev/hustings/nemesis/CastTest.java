package dev.hustings.nemesis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Header;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CastTest {
    private final Header header = Clusters.header(Set.of(), Clusters.system("n", 5), Clusters.system("zk", 3));
    private final ClusterState state = Clusters.led(header, "n3", "zk2");

    @Test
    void givesEachRoleInAStepToADifferentNode() {
        for (int seed = 0; seed < 50; seed++) {
            List<List<String>> groups = new Cast(header, new Random(seed))
                    .resolve(List.of(List.of("rest"), List.of("any", "follower"), List.of("leader", "n1")), state)
                    .orElseThrow();
            assertThat(groups.get(2)).containsExactly("n3", "n1");
            assertThat(groups.get(1)).hasSize(2).isSubsetOf("n2", "n4", "n5");
            assertThat(groups.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(header.nodes());
        }
    }

    @Test
    void findsAServicesNodes() {
        assertThat(new Cast(header, new Random(1))
                        .resolve(List.of(List.of("zk.leader"), List.of("zk.followers")), state))
                .contains(List.of(List.of("zk2"), List.of("zk1", "zk3")));
    }

    @Test
    void findsNobodyForARoleThatNoNodeHas() {
        var cast = new Cast(header, new Random(1));
        assertThat(cast.resolve(List.of(List.of("candidate")), state)).isEmpty();
        assertThat(cast.resolve(List.of(List.of("leader")), Clusters.led(header)))
                .isEmpty();
    }

    @Test
    void remembersNamesAndThoseLeftVoid() {
        var cast = new Cast(header, new Random(1));
        cast.name("old", Optional.of("n4"));
        cast.name("next", Optional.empty());
        assertThat(cast.resolve(List.of(List.of("old")), state)).contains(List.of(List.of("n4")));
        assertThat(cast.anyVoid(List.of(List.of("old")))).isFalse();
        assertThat(cast.anyVoid(List.of(List.of("old", "next")))).isTrue();
    }
}
