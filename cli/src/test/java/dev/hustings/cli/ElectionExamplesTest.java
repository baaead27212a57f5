package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each outcome of an election comes about on five real nodes, by what they log. */
class ElectionExamplesTest {
    @TempDir
    Path dir;

    private List<String> findings(String example) throws IOException {
        Bench.Outcome run = new Bench(dir).on("run", Cli.ROOT.resolve("examples/election/" + example + ".yaml"));
        run.expect(0);
        return run.events(Event.Expectation.class).stream()
                .map(Event.Expectation::text)
                .toList();
    }

    @Test
    void aCandidateWinsWithThreeVotes() throws IOException {
        assertThat(findings("win")).containsExactly("n1 stood in term 1 with the votes of n1, n2, n3, and n1 won");
    }

    @Test
    void aCandidateLosesToAnother() throws IOException {
        assertThat(findings("lose"))
                .containsExactly(
                        "n1 stood in term 1 with the votes of n1, n3, and n2 won",
                        "n2 stood in term 1 with the votes of n2, n4, n5, and n2 won");
    }

    @Test
    void aVoteIsSplitAndALaterTermElectsOne() throws IOException {
        assertThat(findings("split-vote"))
                .startsWith(
                        "n1 stood in term 2 with the votes of n1, n3, and nobody won",
                        "n2 stood in term 2 with the votes of n2, n4, and nobody won")
                .last()
                .asString()
                .matches("n[1-4] leads");
    }
}
