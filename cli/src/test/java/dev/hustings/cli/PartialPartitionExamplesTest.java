package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.election.Monitor;
import dev.hustings.checkers.election.Monitor.Outlook;
import dev.hustings.history.Event;
import dev.hustings.history.History;
import dev.hustings.history.format.Histories;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On real nodes, the checks demand of each partial partition just what docs/checks.md says. */
@Tag("slow")
class PartialPartitionExamplesTest {
    private static final Path EXAMPLES = Cli.ROOT.resolve("examples/partial-partitions");

    @TempDir
    Path dir;

    private Bench.Outcome run(Path scenario) throws IOException {
        return new Bench(dir).on("run", scenario);
    }

    /** An example's text, for nodes that have other flags and claim other features. */
    private static String changed(String example, String args, String features) throws IOException {
        return Files.readString(EXAMPLES.resolve(example + ".yaml"))
                .replaceFirst("args: .*", "args: [" + args + "]")
                .replaceFirst("features: .*", "features: [" + features + "]");
    }

    /** The monitor as it was just before the final heal of the network. */
    private record BeforeHeal(Monitor monitor, Outlook outlook) {
        static BeforeHeal of(Bench.Outcome run) {
            run.expect(0);
            History history = Histories.read(run.out());
            List<Event.Network> changes = run.events(Event.Network.class);
            long healed = changes.get(changes.size() - 1).time();
            var monitor = new Monitor(history.header());
            history.events().stream().takeWhile(event -> event.time() < healed).forEach(monitor::accept);
            return new BeforeHeal(monitor, monitor.outlook(healed));
        }
    }

    @ParameterizedTest
    @CsvSource({"pendants, PASSED", "stranded-leader, PASSED", "chain, PASSED", "star, NOT_CALM"})
    void withBothFeaturesALeaderIsDemandedOfAConnectedMajority(String example, Outlook outlook) throws IOException {
        assertThat(BeforeHeal.of(run(EXAMPLES.resolve(example + ".yaml"))).outlook())
                .isEqualTo(outlook);
    }

    @Test
    void nobodyIsElectedAroundAStaleHubAndThatIsValid() throws IOException {
        BeforeHeal end = BeforeHeal.of(run(EXAMPLES.resolve("stale-hub.yaml")));
        assertThat(end.outlook()).isEqualTo(Outlook.NOT_CALM);
        assertThat(end.monitor().state().effectiveLeader()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pendants", "stranded-leader", "chain"})
    void nothingIsDemandedOfPlainRaft(String example) throws IOException {
        Bench.Outcome run = new Bench(dir).on("run", changed(example, "", ""));
        assertThat(BeforeHeal.of(run).outlook()).isEqualTo(Outlook.NOT_CALM);
    }

    @ParameterizedTest
    @CsvSource({
        "pendants, '', leader-stability",
        "stranded-leader, --pre-vote, election-liveness",
        "chain, '', leader-stability"
    })
    void aFeatureThatIsClaimedButMissingIsCaught(String example, String args, String check) throws IOException {
        // A leader that a busy machine has stalled is not defended, so the script gets several tries.
        String[] parts = changed(example, args, "pre-vote, check-quorum").split("script:\n", 2);
        String scenario = parts[0] + """
                fail-fast: true
                script:
                  - repeat:
                      times: 20
                      steps:
                """ + (parts[1] + "  - heal: all\n  - sleep: 1s # for TCP to retry").indent(6);
        assertThat(new Bench(dir).on("run", scenario).expect(1)).contains("invalid " + check);
    }

    @Test
    void aFlappingLinkUnseatsEtcdsLeaderOnlyWithoutPreVote() throws IOException {
        Needs.program(System.getenv().getOrDefault("ETCD", "etcd"));
        assertThat(run(Cli.ROOT.resolve("examples/bugs/etcd-no-pre-vote.yaml")).expect(1))
                .contains("invalid leader-stability");
        assertThat(run(Cli.ROOT.resolve("examples/bugs/etcd-no-pre-vote.control.yaml"))
                        .expect(0))
                .contains(" valid leader-stability");
    }
}
