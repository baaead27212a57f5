package dev.hustings.sandbox.intercept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.hustings.sandbox.Sandbox;
import dev.hustings.sandbox.SandboxSpec;
import dev.hustings.sandbox.Sandboxes;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An etcd cluster in a sandbox, with clients that keep putting new keys. */
final class Etcd implements AutoCloseable {
    private static final int CLIENTS = 4;

    final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    final Heard heard = new Heard();
    final List<String> program = new ArrayList<>(List.of(Needs.program("etcd").toString()));
    long bytesDiscarded;
    private final List<String> names = new ArrayList<>();
    private final Sandbox sandbox;
    private final AtomicLong keys = new AtomicLong();
    private volatile boolean closed;

    Etcd(Path folder, int size, boolean disks) throws IOException {
        List<SandboxSpec.Node> nodes = new ArrayList<>();
        for (int i = 1; i <= size; i++) {
            names.add("n" + i);
            nodes.add(new SandboxSpec.Node("n" + i, Files.createTempDirectory(folder, "etcd"), null));
        }
        sandbox = Sandboxes.open(new SandboxSpec(nodes, 1, true, disks), heard);
        names.forEach(this::start);
        for (int i = 0; i < CLIENTS; i++) {
            String node = names.get(i % size);
            new Thread(() -> keepPutting(node)).start();
        }
    }

    private String url(String node, int port) {
        return "http://" + sandbox.address(node) + ":" + port;
    }

    private void start(String node) {
        List<String> words = new ArrayList<>(program);
        words.addAll(List.of(
                "--name=" + node,
                "--heartbeat-interval=20",
                "--election-timeout=150",
                "--listen-client-urls=" + url(node, 23790),
                "--advertise-client-urls=" + url(node, 23790),
                "--listen-peer-urls=" + url(node, 23800),
                "--initial-advertise-peer-urls=" + url(node, 23800),
                names.stream()
                        .map(name -> name + "=" + url(name, 23800))
                        .collect(Collectors.joining(",", "--initial-cluster=", ""))));
        sandbox.start(node, 1, new Sandbox.Command(words, Map.of()));
    }

    private void keepPutting(String node) {
        while (!closed) {
            String key = Base64.getEncoder().encodeToString(("k" + keys.incrementAndGet()).getBytes(UTF_8));
            try {
                post(node, "put", "{\"key\":\"" + key + "\"}");
                acknowledged.add(key);
            } catch (IOException down) {
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    private String post(String node, String call, String body) throws IOException {
        var connection = (HttpURLConnection)
                URI.create(url(node, 23790) + "/v3/kv/" + call).toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(1000);
        connection.setReadTimeout(call.equals("put") ? 1000 : 10_000);
        connection.setDoOutput(true);
        connection.getOutputStream().write(body.getBytes(UTF_8));
        try (InputStream in = connection.getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    void awaitWrites(int count) {
        int goal = acknowledged.size() + count;
        await().pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(60))
                .failFast(() -> !heard.troubles.isEmpty())
                .until(() -> acknowledged.size() >= goal);
    }

    /** Cuts every node's power amid the writes, so that no replica can make up for another, and starts them again. */
    void losePower() {
        names.forEach(sandbox::pause);
        for (String node : names) {
            bytesDiscarded += sandbox.powerOff(node).bytesDiscarded();
        }
        names.forEach(this::start);
    }

    /** The acknowledged keys that etcd does not have. */
    Set<String> lost() {
        Set<String> lost = new HashSet<>(acknowledged);
        String all = await().ignoreExceptions()
                .atMost(Duration.ofSeconds(60))
                .until(() -> post("n1", "range", "{\"key\":\"AA==\",\"range_end\":\"AA==\"}"), body -> true);
        Pattern.compile("\"key\":\"([^\"]*)\"").matcher(all).results().forEach(key -> lost.remove(key.group(1)));
        return lost;
    }

    @Override
    public void close() {
        closed = true;
        sandbox.close();
    }
}
