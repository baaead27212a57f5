package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each mistake is made on real processes, and where the advice is a line to write, that line is then tried. */
class ProbeCommandTest {
    private static final String CLIENT = """
            client:
              port: 8000
              refused: 503
              read: { request: 'GET /${key}', value: '"value": (\\d+)' }
              write: { request: 'PUT /${key}', body: '${value}' }
              cas: { request: 'PUT /${key}?from=${from}', body: '${value}', mismatch: 409 }
            """;

    private Bench bench;

    @BeforeEach
    void copyServer(@TempDir Path dir) throws IOException {
        bench = new Bench(dir).withAwkwardServer();
    }

    private Bench.Outcome probe(String system, String deadline) throws IOException {
        return bench.on(
                "probe",
                "nodes: 2\nchecks: { elect-within: " + deadline + " }\nsystem:\n  use: awkward.yaml\n"
                        + system.indent(2));
    }

    private String ready(String system) throws IOException {
        String text = probe(system, "60s").expect(0);
        assertThat(text).contains("\nREADY").doesNotContain("problem");
        return text;
    }

    /** The server says all that it will before it is ready, so there is no need to wait long. */
    private String notReady(String system) throws IOException {
        String text = probe(system, "200ms").expect(Exit.BAD_INPUT);
        assertThat(text).contains("NOT READY").containsOnlyOnce(" problem ");
        return text;
    }

    private static String advice(String text, String verb) {
        assertThat(text).contains(verb + " `");
        return text.replaceFirst("(?s).*?" + verb + " `([^`]*)`.*", "$1");
    }

    @Test
    void showsWhatEachPatternMatchedAndWhatTheClientGot() throws IOException {
        assertThat(ready(CLIENT))
                .contains(
                        "n1, n2 ready, on port 8000",
                        "ok log.leader Matched 1 line, of n1",
                        "n1: election won: became leader at term 7 [term 7]",
                        "ok log.follower Matched 1 line, of n2",
                        "n1 leads term 7",
                        "n1: ok, 1",
                        "n1: from 2: failed, HTTP 409");
    }

    @Test
    void offersAPatternThatWorksForOneThatMatchesNothing() throws IOException {
        String text = notReady("log: { leader: 'is the leader of (?<term>\\d+)' }");

        assertThat(text)
                .contains("problem log.leader", "n1: election won: became leader at term 7")
                .doesNotContain("leader unknown");
        assertThat(ready("log: { " + advice(text, "Try") + " }")).contains("n1 leads term 7");
    }

    @Test
    void namesThePortForAClientThatHasAnother() throws IOException {
        assertThat(notReady(CLIENT.replace("8000", "8080")))
                .contains("problem client.port", "Set the client's `port` to port 8000");
    }

    @Test
    void namesThePortForMembersThatHaveAnother() throws IOException {
        assertThat(notReady("member: ${node.ip}:7000"))
                .contains("n1 is told to reach n2 on port 7000", "Replace 7000 with port 8000");
    }

    @Test
    void findsALogThatIsBuffered() throws IOException {
        assertThat(notReady("args: [--buffer]")).contains("The log is buffered", "became leader", "flush each line");
    }

    @Test
    void findsALogThatGoesToAFile() throws IOException {
        String args = "args: --log ${node.name}-server.log\n";
        String text = notReady(args);

        assertThat(text).contains("problem log.file", "became leader");
        assertThat(ready(args + "log:\n  " + advice(text, "Add"))).contains("n1 leads term 7");
    }

    @Test
    void asksForASetupThatIsMissing() throws IOException {
        assertThat(notReady("args: [--needs-setup]"))
                .contains("problem setup No leader was elected", "waiting for a cluster", "add it as `setup");
        assertThat(ready("args: [--needs-setup]\nsetup: [touch formed]")).contains("ok setup", "n1 leads");
    }

    @Test
    void saysThatAProgramIsMissing() throws IOException {
        assertThat(notReady("start: pyhton3 server.py"))
                .contains("exited with code 127", "There is no pyhton3 on the PATH", "give its full path");
    }

    @Test
    void saysWhichProgramRefusedItsArguments() throws IOException {
        assertThat(notReady("start: sleep --id ${node.name}")).contains("--id", "/sleep. Check that it is the server");
    }

    @Test
    @Tag("slow")
    void saysHowToNameAFileBesideTheScenario() throws IOException {
        assertThat(notReady("start: python3 awkward.py")).contains("write ${scenario.dir}/awkward.py");
        assertThat(notReady("start: ${scenario.dir}/awkward.py")).contains("is not executable");
    }

    @Test
    @Tag("slow")
    void correctsReady() throws IOException {
        assertThat(notReady("ready: { port: 8080, within: 6s }")).contains("Write `ready: { port: 8000 }`");
        assertThat(notReady("ready: { log: started, within: 6s }")).contains("Try `ready: { log: 'listening' }`");
    }

    @Test
    @Tag("slow")
    void saysThatLoopbackCannotBeReached() throws IOException {
        assertThat(notReady("args: --bind 127.0.0.1\nready: { port: 8000, within: 1s }"))
                .contains("listen on ${node.ip}");
    }

    @Test
    @Tag("slow")
    void findsALogOutsideTheNodesFolder() throws IOException {
        assertThat(notReady("args: --log ${scenario.dir}/all.log"))
                .contains("not read: " + bench.dir().resolve("all.log"), "log to its output");
    }

    @Test
    @Tag("slow")
    void refusesPatternsThatMatchTooMuch() throws IOException {
        assertThat(notReady("log: { leader: 'at term (?<term>\\d+)' }")).contains("n1, n2 lead at once", "Narrow");
        assertThat(notReady("log: { follower: listening }\nready: { log: listening }"))
                .contains("none does now", "n1: listening on 8000");
    }

    @Test
    @Tag("slow")
    void findsAClientThatMisreadsAnswers() throws IOException {
        assertThat(notReady(CLIENT.replaceFirst(", value: '.*'", ""))).contains("problem client.read", "`value`");
        assertThat(notReady(CLIENT.replace(", mismatch: 409", ""))).contains("problem client.cas", "`mismatch`");
    }

    @Test
    @Tag("slow")
    void showsASetupThatFailsAndATermInAnotherBase() throws IOException {
        assertThat(notReady("setup: [cat nothing]")).contains("problem setup", "exited with 1", "nothing");
        assertThat(notReady("log: { term-radix: 2 }")).contains("is no number in base 2", "term-radix");
    }
}
