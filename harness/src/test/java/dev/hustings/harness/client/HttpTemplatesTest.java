package dev.hustings.harness.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.hustings.harness.text.Yaml;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpTemplatesTest {
    private static final Operation READ = new Operation("read", "a b", null);
    private static final Operation WRITE = new Operation("write", 0L, 5L);
    private static final Operation CAS = Operation.cas(0L, 4L, 5L);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Client client;
    private volatile int status;
    private volatile String body = "";

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                        + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                if (status != 0) {
                    exchange.getResponseHeaders().add("Location", "/elsewhere");
                    exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : 0);
                    exchange.getResponseBody().write(body.getBytes(UTF_8));
                }
            }
        });
        server.start();
        String yaml = """
                port: %d
                refused: 429
                read: { request: 'GET /kv/${key}', value: '"v": *(\\w+)' }
                write: { request: 'PUT /kv/${key}', body: 'v=${value}' }
                cas: POST /kv/${key}?old=${from}&new=${value}
                add: POST /sets/${key}/${value}
                elements: GET /sets/${key}
                """.formatted(server.getAddress().getPort());
        client = new HttpTemplates(Yaml.read("test", yaml.getBytes(UTF_8)))
                .open(new Endpoint("n1", Map.of("n1", "127.0.0.1"), Map.of(), Duration.ofSeconds(1)));
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        server.stop(0);
    }

    private Outcome answer(Operation operation, int code, String text) throws Exception {
        status = code;
        body = text;
        return client.invoke(operation);
    }

    @Test
    void addsToASetAndReadsItsElements() throws Exception {
        assertThat(answer(new Operation(Operation.ADD, "set", 7L), 204, "")).isEqualTo(Outcome.OK);
        var elements = new Operation(Operation.ELEMENTS, "set", null);
        assertThat(answer(elements, 200, "[7, 12]")).isEqualTo(new Outcome.Ok(List.of(7L, 12L)));
        assertThat(answer(elements, 200, "[]")).isEqualTo(new Outcome.Ok(List.of()));
        assertThat(answer(elements, 500, "[7]")).isInstanceOf(Outcome.Unknown.class);
        assertThat(requests).startsWith("POST /sets/set/7 ", "GET /sets/set ");
    }

    @Test
    void fillsTheTemplatesAndReadsTheAnswers() throws Exception {
        assertThat(answer(READ, 200, "{\"v\": 12}")).isEqualTo(new Outcome.Ok(12L));
        assertThat(answer(WRITE, 204, "")).isEqualTo(Outcome.OK);
        assertThat(answer(CAS, 412, "")).isInstanceOf(Outcome.Failed.class);
        assertThat(requests).containsExactly("GET /kv/a%20b ", "PUT /kv/0 v=5", "POST /kv/0?old=4&new=5 ");
        assertThat(answer(READ, 404, "")).isEqualTo(new Outcome.Ok(null));
    }

    @Test
    void callsNothingDefiniteThatTheScenarioDoesNot() throws Exception {
        assertThat(answer(WRITE, 503, "")).isInstanceOf(Outcome.Unknown.class);
        assertThat(answer(WRITE, 404, "")).isInstanceOf(Outcome.Unknown.class);
        assertThat(answer(READ, 200, "something else")).isInstanceOf(Outcome.Unknown.class);
        assertThat(answer(WRITE, 429, "")).isInstanceOf(Outcome.Refused.class);
    }

    @Test
    void neverSendsAWriteTwice() throws Exception {
        assertThat(answer(WRITE, 307, "")).isInstanceOf(Outcome.Redirected.class);
        assertThatThrownBy(() -> answer(WRITE, 0, "")).isInstanceOf(IOException.class);
        assertThat(requests).hasSize(2);
    }

    @Test
    void aRefusedConnectionIsDefinite() throws Exception {
        server.stop(0);
        assertThat(client.invoke(WRITE)).isInstanceOf(Outcome.Refused.class);
    }

    private static Client plain(int port, String more) {
        String yaml = "{ port: %d, read: GET /, write: 'PUT /${value}', %s }".formatted(port, more);
        return new HttpTemplates(Yaml.read("test", yaml.getBytes(UTF_8)))
                .open(new Endpoint("n1", Map.of("n1", "127.0.0.1"), Map.of(), Duration.ofSeconds(1)));
    }

    /** Reads from a server that sends this much and then closes, and keeps the request. */
    private Outcome readUntilClose(String sent, String options) throws Exception {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var read =
                    new FutureTask<>(() -> plain(socket.getLocalPort(), options).invoke(READ));
            new Thread(read).start();
            try (Socket peer = socket.accept()) {
                new BufferedReader(new InputStreamReader(peer.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .forEach(requests::add);
                peer.getOutputStream().write(sent.getBytes(UTF_8));
            }
            return read.get();
        }
    }

    @Test
    void anAnswerThatAKillCutShortIsNoAbsentKey() throws Exception {
        assertThat(readUntilClose("HTTP/1.0 200 OK\r\n", "")).isInstanceOf(Outcome.Unknown.class);
        assertThat(readUntilClose("HTTP/1.0 200 OK\r\n\r\n7", "")).isEqualTo(new Outcome.Ok(7L));
        assertThat(readUntilClose("HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n", ""))
                .isEqualTo(new Outcome.Ok(null));
    }

    @Test
    void aHeaderTakesItsSecretFromTheEnvironment() throws Exception {
        readUntilClose("HTTP/1.0 404 No\r\n\r\n", "headers: { Authorization: 'Bearer ${env.LC_ALL}' }");
        assertThat(requests).contains("Authorization: Bearer " + System.getenv("LC_ALL"));
        assertThatThrownBy(() -> plain(1, "headers: { A: '${key}' }")).hasMessageContaining("only ${env.NAME}");
    }
}
