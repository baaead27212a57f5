package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.client.Http;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys for servers that do not start from one command line, or log in their own way, on real processes. */
class AwkwardServersTest {
    private Bench bench;

    @BeforeEach
    void makeBench(@TempDir Path dir) {
        bench = new Bench(dir);
    }

    /** Runs nodes that each do these shell commands, print "up" and wait. */
    private Bench.Outcome run(String commands, String scenario) throws IOException {
        Files.writeString(bench.dir().resolve("node.sh"), commands + "\necho up\nexec sleep 600\n");
        return bench.on("run", """
                system:
                  start: sh ${scenario.dir}/node.sh ${node.name}
                  ready: { log: ^up }
                  election-timeout: 50ms
                """ + scenario);
    }

    @Test
    void startsInTurnWithOverridesAndSetsUpOnce() throws IOException {
        Bench.Outcome run = run("echo \"$* $COLOUR\"; [ $1 = n1 ] && sleep 0.2", """
                  start-order: in-turn
                  env: { COLOUR: red }
                  overrides:
                    first-start: { args: [--new] }
                    n1: { first-start: { args: [--bootstrap] } }
                    n2: { env: { COLOUR: blue } }
                  setup:
                    - { node: n2, run: [sh, -c, 'uname -n >> ${scenario.dir}/setups'] }
                nodes: 2
                script:
                  - kill: all
                """);

        assertThat(run.log("n1")).as(run.text()).containsExactly("n1 --new --bootstrap red", "up", "n1 red", "up");
        assertThat(run.log("n2")).containsExactly("n2 --new blue", "up", "n2 blue", "up");
        assertThat(run.events(Event.Lifecycle.class))
                .extracting(Event.Lifecycle::node, Event.Lifecycle::change)
                .startsWith(tuple("n1", Change.STARTED), tuple("n1", Change.READY), tuple("n2", Change.STARTED));
        assertThat(bench.dir().resolve("setups")).hasContent("n2");
    }

    @Test
    void readsHexadecimalTermsFromALogFileOnceAcrossRestartsAndRotation() throws IOException {
        Bench.Outcome run = run("""
                mkdir -p logs
                exec >> logs/server.log
                if [ -f ran ]; then echo leads 0x1f; else touch ran; echo leads a; fi
                """, """
                  log: { file: logs/server.log, leader: 'leads (?<term>\\w+)', term-radix: 16 }
                nodes: 1
                script:
                  - restart: n1
                  - exec: { node: n1, run: [sh, -c, 'mv logs/server.log logs/old; echo leads FF > logs/server.log'] }
                  - await: { log: FF }
                """);

        run.expect(0);
        assertThat(run.events(Observation.class)).extracting(Observation::term).containsExactly(10L, 31L, 255L);
    }

    @Test
    void knowsVotesByIdsThatAreGivenOrLogged() throws IOException {
        Bench.Outcome run = run("""
                echo "I am beef-$1"
                [ $1 = n1 ] && echo voted 102 in 1 && echo leads 2
                [ $1 = n2 ] && echo voted beef-n1 in 2 && echo voted n1 in 2 && echo voted 102 in 2
                """, """
                  start-order: in-turn
                  id: 10${node.index}
                  log:
                    leader: 'leads (?<term>\\d+)'
                    vote: 'voted (?<candidate>\\S+) in (?<term>\\d+)'
                    id: 'I am (?<id>\\S+)'
                nodes: 2
                script: [sleep: 1ms]
                """);

        assertThat(run.expect(1)).contains("invalid single-vote");
        assertThat(run.events(Observation.class))
                .filteredOn(seen -> seen.kind() == Observation.Kind.VOTE)
                .extracting(Observation::candidate)
                .containsExactly("n2", "n1", "n1", "n2");
    }

    @Test
    void restartsANodeThatQuitsOnlyIfToldTo() throws IOException {
        String quits = "echo leads; [ -f quit ] || { echo up; until [ -f quit ]; do sleep 0.02; done; exit 3; }";
        String scenario = """
                  log: { leader: leads }
                  restart-on-exit: %s
                nodes: 1
                fail-fast: true
                checks: { no-crash: true }
                script:
                  - exec: { node: n1, run: touch quit }
                  - await: { log: ^up, timeout: 60s }
                """;

        Bench.Outcome run = run(quits, scenario.formatted(true));

        assertThat(run.expect(0)).contains(" valid exclusive-leader");
        assertThat(run.events(Event.Lifecycle.class))
                .extracting(Event.Lifecycle::change)
                .containsExactly(Change.STARTED, Change.READY, Change.EXITED, Change.STARTED, Change.READY);
        assertThat(run(quits, scenario.formatted(false)).expect(1)).contains("invalid no-crash");
    }

    @Test
    void startsServicesFirstAndTellsTheNodesWhereTheyAre() throws IOException {
        Bench.Outcome run = run("echo \"$2\"; echo \"$(getent hosts db1 | cut -d' ' -f1):1\"; cat ../db2/made", """
                  args: ${db.members}
                services:
                  db:
                    start: [sh, -c, 'sleep 0.2; echo by ${node.name} > made; echo up; exec sleep 600']
                    ready: { log: up }
                    member: ${node.ip}:${node.index}
                    nodes: 2
                nodes: 1
                script: [kill: db2]
                """);

        assertThat(run.log("n1").get(0)).as(run.text()).matches(run.log("n1").get(1) + ",[\\d.]+:2");
        assertThat(run.log("n1").get(2)).isEqualTo("by db2");
        assertThat(run.log("db2")).containsExactly("up", "up");
    }

    /** Writes through a follower, which names the leader by its host name. */
    record Redirected(Endpoint endpoint) implements Client {
        @Override
        public Outcome invoke(Operation operation) throws Exception {
            Http.Response answer = put(endpoint.address(), operation);
            if (answer.status() == 307) {
                answer = put(endpoint.address(URI.create(answer.body()).getHost()), operation);
            }
            return answer.status() == 200 ? Outcome.OK : new Outcome.Unknown(answer.brief());
        }

        private static Http.Response put(String address, Operation operation) throws Exception {
            return new Http(address, 8000).send("PUT", "/" + operation.key(), Map.of(), "" + operation.value());
        }
    }

    @Test
    void letsAClientFollowAHostName() throws IOException {
        Bench.Outcome run = bench.withAwkwardServer().on("run", """
                system: { use: awkward.yaml, args: [--redirect], client: { class: %s } }
                nodes: 2
                workload: none
                script:
                  - write: { node: n2, value: 1, expect: ok, timeout: 60s }
                """.formatted(Redirected.class.getName()));

        assertThat(run.expect(0)).contains("valid expectations");
    }
}
