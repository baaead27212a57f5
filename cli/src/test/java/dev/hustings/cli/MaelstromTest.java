package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event;
import dev.hustings.history.FaultKind;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maelstrom nodes as real processes: the example's Raft, and shell scripts that break the protocol. */
class MaelstromTest {
    private static final Path RAFT = Cli.ROOT.resolve("examples/maelstrom/raft.py");
    private static final String ANSWER_INIT = """
            read init
            echo '{"dest":"c0","body":{"type":"init_ok","in_reply_to":1}}'
            """;
    /** Twice, since on a busy machine the leader may have been replaced before it is cut off. */
    private static final String STALE_READ = """
            nodes: 3
            workload: { rate: 20 }
            script:
              - repeat:
                  times: 2
                  steps:
                    - await: write
                    - name: { old: leader }
                    - isolate: old
                    - await: write
                    - read: { node: old, key: 0 }
                    - heal: all
            """;

    private Bench bench;

    @BeforeEach
    void makeBench(@TempDir Path dir) {
        bench = new Bench(dir);
    }

    private Bench.Outcome raft(Path program, String flags, String keys, String rest) throws IOException {
        Needs.program("python3");
        return bench.on("run", """
                system: { use: maelstrom, args: 'python3 "%s" %s', election-timeout: 600ms, %s }
                """.formatted(program, flags, keys) + rest);
    }

    private Bench.Outcome shell(String commands) {
        return bench.hustings(
                "run", "--maelstrom", "sh", "--nodes", 1, "--out", bench.dir().resolve("out"), "--", "-c", commands);
    }

    @Test
    void killsAreOffUnlessAskedFor() {
        Scenario scenario = Scenario.parse("system: { use: maelstrom, args: node }");

        assertThat(scenario.plan().faults())
                .containsExactlyInAnyOrder(FaultKind.PARTITION, FaultKind.PAUSE, FaultKind.CLOCK, FaultKind.PACKET);
        assertThat(scenario.faults(FaultKind.KILL).plan().faults()).containsExactly(FaultKind.KILL);
    }

    @Test
    void refusesWrongOptions() {
        assertThat(bench.hustings("run").expect(254)).contains("'SCENARIO', or --maelstrom");
        assertThat(bench.hustings("run", "--maelstrom", "x", "--nodes", 0).expect(254))
                .contains("--nodes: expected a whole number");
        assertThat(bench.hustings("hunt", "--maelstrom", "x", "--faults", "pause,kil")
                        .expect(254))
                .contains("--faults: unknown fault 'kil'");
    }

    @Test
    void explainsAProgramThatExitsAtOnce() {
        assertThat(shell("echo oops >&2; exit 3").expect(254))
                .contains("| oops", "exited with code 3 before it answered init");
    }

    @Test
    void aLineThatIsNoMessageEndsTheRunAsUnknown() {
        assertThat(shell(ANSWER_INIT + "read request; echo got it; sleep 600").expect(2))
                .contains("logs belong on standard error. The program printed: got it", "--nodes 1 -- -c");
    }

    @Test
    @Tag("slow")
    void explainsAProgramThatNeverAnswersInit() throws IOException {
        Bench.Outcome run =
                bench.on("run", "{ nodes: 1, system: { use: maelstrom, args: sleep 600, ready: { within: 1s } } }");

        assertThat(run.expect(254)).contains("was not ready within 1s", "answered init");
    }

    /** The second node answers the first one's client, in a message that takes many datagrams. */
    @Test
    @Tag("slow")
    void aLargeReplyMayComeFromAnotherNode() throws IOException {
        Needs.program("python3");
        Files.writeString(bench.dir().resolve("relay.py"), """
                import json, os, sys
                for line in sys.stdin:
                    message = json.loads(line)
                    body = message["body"]
                    if body["type"] == "init":
                        me = body["node_id"]
                    if body["type"] == "init" or me == "n1":
                        reply = {"type": body["type"] + "_ok", "in_reply_to": body["msg_id"]}
                        if body.get("key") == 7:
                            reply["padding"] = os.urandom(100_000).hex()
                        message = {"src": me, "dest": message["src"], "body": reply}
                    else:
                        message["dest"] = "n1"
                    print(json.dumps(message), flush=True)
                """);

        bench.on("run", """
                system: { use: maelstrom, args: [python3, '${scenario.dir}/relay.py'], log: none }
                nodes: 2
                workload: none
                script: [write: { node: n1, key: 7, value: 1, timeout: 30s, expect: ok }]
                """).expect(0);
    }

    @Test
    @Tag("slow")
    void theRightNodeIsValid() throws IOException {
        Bench.Outcome run = raft(RAFT, "", "", STALE_READ);

        assertThat(run.expect(0))
                .contains("valid election-safety", "valid single-vote", "valid linearizability", "valid rejoin");
        assertThat(run.events(Event.Observation.class))
                .extracting(Event.Observation::kind)
                .contains(Event.Observation.Kind.values());
    }

    @Test
    @Tag("slow")
    void aLeaderThatReadsAloneIsCaught() throws IOException {
        assertThat(raft(RAFT, "--bug local-reads", "", STALE_READ).expect(1))
                .contains("invalid linearizability", " valid election-safety");
    }

    @Test
    @Tag("slow")
    void otherMessageNamesGetAHintUntilTheyAreGiven() throws IOException {
        Path renamed = Files.writeString(
                bench.dir().resolve("renamed.py"), Files.readString(RAFT).replace("append_entries", "replicate"));
        String rest = "nodes: 3\nscript: [await: write, await: read]\n";

        Bench.Outcome unread = raft(renamed, "", "", rest);

        assertThat(unread.expect(2)).contains("'hustings: sends'", " valid linearizability");
        assertThat(unread.log("n1")).anyMatch(line -> line.startsWith("hustings: sends "));
        raft(renamed, "", "vars: { leader-type: replicate }", rest).expect(0);
    }
}
