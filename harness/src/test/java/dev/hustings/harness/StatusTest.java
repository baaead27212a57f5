package dev.hustings.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way to ask sees the same roles in a server that only serves the file that the script writes. */
class StatusTest {
    private static final String SERVER = """
            import socket
            server = socket.create_server(("", 8000))
            while True:
                with server.accept()[0] as client:
                    try:
                        client.recv(4096)
                        client.sendall(b"HTTP/1.0 200 OK\\r\\n\\r\\n" + open("role", "rb").read())
                    except OSError:
                        pass
            """;

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            port: 8000, request: GET /role        | 2 | VALID
            port: 8000, request: GET /role        | 1 | INVALID
            port: 8000, send: role                | 1 | INVALID
            port: 8000, send: role, until: '\\.'  | 1 | INVALID
            run: cat role                         | 1 | INVALID
            """, quoteCharacter = '"')
    void seesTwoLeadersOnlyInOneTerm(String question, int secondTerm, Verdict verdict) throws IOException {
        Needs.program("python3");
        Files.writeString(dir.resolve("server.py"), SERVER);
        Path file = Files.writeString(dir.resolve("status.yaml"), """
                nodes: 2
                system:
                  start: python3 -S ${scenario.dir}/server.py
                  files: { role: follows in 1. }
                  ready: { port: 8000 }
                  election-timeout: 500ms
                  status: { %s, every: 20ms, timeout: 450ms, leader: 'leads in (?<term>\\d+)\\.' }
                checks: { election-liveness: false }
                script:
                  - exec: { node: n1, run: [sh, -c, echo leads in 1. > role] }
                  - await: { event: leader, node: n1 }
                  - exec: { node: n2, run: [sh, -c, echo leads in %d. > role] }
                  - await: { event: new-leader, node: n2 }
                """.formatted(question, secondTerm));
        assertThat(Run.of(Scenario.read(file), new RunOptions(1, dir.resolve("run"), ""))
                        .checks())
                .filteredOn(check -> check.name().equals("election-safety"))
                .extracting(CheckResult::verdict)
                .containsExactly(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status: { leader: x }                                           | give one of
            status: { leader: x, run: a, send: b }                          | give one of
            status: { run: a }                                              | leader
            status: { leader: x, run: a, port: 1 }                          | port
            status: { leader: x, port: 1, request: /status }                | a method and a path
            status: { leader: x, run: a, every: 600ms }                     | must add up to less
            status: { leader: x, run: '${node.adress}' }                    | placeholder
            status: { leader: x, run: a }, log: { follower: y }             | not both
            """, quoteCharacter = '"')
    void refusesAProbeThatCannotWork(String keys, String message) {
        assertThatThrownBy(() -> Scenario.parse("system: { start: s, election-timeout: 1s, " + keys + " }"))
                .hasMessageContaining(message);
    }
}
