package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hustings.history.Event.Observation;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ShardsTest {
    private static final Path SHARDS = Cli.ROOT.resolve("examples/shards");

    @TempDir
    Path dir;

    @BeforeEach
    void needsPython() {
        Needs.program("python3");
    }

    @Test
    void letsTwoGroupsHaveDifferentLeadersInOneTerm() throws IOException {
        Bench.Outcome run = new Bench(dir).on("run", """
                system: %s
                nodes: 3
                script: [await: { log: became leader }, await: { log: became leader }, isolate: n1, await: new-leader]
                """.formatted(SHARDS.resolve("two-groups.yaml")));

        assertThat(run.expect(0)).contains(" valid election-safety", " valid election-liveness");
        assertThat(run.events(Observation.class))
                .filteredOn(seen -> seen.kind() == Observation.Kind.LEADER)
                .extracting(Observation::group, Observation::node, Observation::term)
                .contains(tuple("red", "n1", 1L), tuple("blue", "n2", 1L));
    }

    @Test
    void namesTheGroupThatHasTwoLeaders() throws IOException {
        Bench.Outcome run = new Bench(dir).on("run", SHARDS.resolve("split-group.yaml"));

        assertThat(run.expect(1))
                .containsPattern("INVALID: n\\d and n\\d both led term \\d+ in group blue")
                .doesNotContain("in group red");
        assertThat(run.out().resolve("result.json")).content().contains("in group blue");
        assertThat(run.out().resolve("report.html")).content().contains("in group blue");
    }
}
