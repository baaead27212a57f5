package dev.hustings.node.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hustings.node.raft.Ballot;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Parts;
import dev.hustings.node.raft.Rules;
import dev.hustings.node.raft.Storage;
import dev.hustings.node.sim.MemoryStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two real servers on loopback, of which only "a" ever stands. */
@Timeout(60)
class ServerTest {
    private final List<String> log = new CopyOnWriteArrayList<>();
    private Server a;
    private Server b;

    @BeforeEach
    void bind() throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        a = new Server(new Member(anyPort, anyPort));
        b = new Server(new Member(anyPort, anyPort));
    }

    @AfterEach
    void close() {
        a.close();
        b.close();
    }

    private void start(Server server, Storage storage) {
        Duration timeout = server == a ? Duration.ofMillis(30) : Duration.ofHours(1);
        server.start(
                server == a ? "a" : "b",
                Map.of("a", a.address(), "b", b.address()),
                new Options(timeout, timeout, Duration.ofMillis(10), false, false),
                new Parts(new Rules(), storage, System::nanoTime),
                log::add);
    }

    private void elect() {
        start(a, new MemoryStorage());
        start(b, new MemoryStorage());
        await().atMost(Duration.ofSeconds(30))
                .until(() -> send(a, request("GET /kv/x", "")).contains(" 404 "));
    }

    private static String request(String line, String body) {
        return line + " HTTP/1.1\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
    }

    /** Sends all at once on one connection, which the last request closes. */
    private static String send(Server server, String... requests) throws IOException {
        requests[requests.length - 1] = requests[requests.length - 1].replaceFirst("\r\n", "\r\nConnection: close\r\n");
        InetSocketAddress address = server.address().clientAddress();
        try (Socket socket = new Socket(address.getAddress(), address.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(String.join("", requests).getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }

    private static List<String> statuses(String responses) {
        return Pattern.compile("(?<=HTTP/1.1 )\\d+")
                .matcher(responses)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Test
    void readsWritesAndComparesInOrderOnOneConnection() throws IOException {
        elect();
        String responses = send(
                a,
                request("PUT /kv/k?from=", "never"),
                request("PUT /kv/k", "a b;\377"),
                request("PUT /kv/k?from=other", "never"),
                request("PUT /kv/k?from=a%20b;%FF", "\0\376"),
                request("GET /kv/other", ""),
                request("GET /kv/k", ""));
        assertThat(statuses(responses)).containsExactly("412", "200", "412", "200", "404", "200");
        assertThat(responses).endsWith("\r\n\r\n\0\376");
    }

    @Test
    void replicatesTheLargestRequestAndRefusesALargerOne() throws IOException {
        elect();
        String line = "PUT /kv/" + "k".repeat(4070);
        assertThat(statuses(send(a, request(line, "v".repeat(4096))))).containsExactly("200");
        assertThat(statuses(send(a, request("PUT /kv/k", "v".repeat(4097))))).containsExactly("413");
        assertThat(statuses(send(a, request(line + "k".repeat(100), "")))).containsExactly("400");
    }

    @Test
    void aWrongRequestChangesNothing() throws IOException {
        elect();
        String responses = send(
                a,
                request("PUT /kv/k?form=1", "2"),
                request("PUT /kv/k?from=1&from=2", "2"),
                request("PUT /kv/k?from=%zz", "2"),
                request("PUT /kv/", "2"),
                request("GET /k", ""),
                request("POST /kv/k", "2"),
                request("GET /kv/k", ""));
        assertThat(statuses(responses)).containsExactly("400", "400", "400", "400", "400", "405", "404");
    }

    @Test
    void aFollowerRefusesUntilItCanRedirect() throws IOException {
        start(b, new MemoryStorage());
        assertThat(statuses(send(b, request("GET /kv/k", "")))).containsExactly("503");
        start(a, new MemoryStorage());
        String location =
                "location: http://127.0.0.1:" + a.address().clientAddress().getPort() + "/kv/k?from=1\r\n";
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() ->
                        assertThat(send(b, request("PUT /kv/k?from=1", "2"))).contains(" 307 ", location));
    }

    @Test
    void aWriteThatNoMajorityStoresEndsUnknown() throws IOException {
        elect();
        b.close();
        assertThat(statuses(send(a, request("PUT /kv/k", "1")))).containsExactly("504");
    }

    @Test
    void aFailedSyncStopsTheNodeBeforeItSaysAnything() {
        start(a, new Storage() {
            @Override
            public Saved load() {
                return new Saved(Ballot.FIRST, List.of());
            }

            @Override
            public void writeBallot(Ballot ballot) {}

            @Override
            public void syncBallot() {
                throw new UncheckedIOException(new IOException("disk failed"));
            }

            @Override
            public void writeEntries(long firstIndex, List<Entry> entries) {}

            @Override
            public void syncEntries() {}
        });
        assertThat(a.awaitFailure()).hasRootCauseMessage("disk failed");
        a.close();
        assertThat(log).noneMatch(line -> line.contains("term 1"));
    }
}
