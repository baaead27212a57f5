package dev.hustings.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hustings.node.disk.DiskStorage;
import dev.hustings.node.server.Member;
import dev.hustings.node.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes two nodes through an election and each kind of request, so that the JVM can archive the classes they load. */
final class WarmUp {
    private static final int TIMEOUT_SECONDS = 30;
    private static final String REQUESTS = """
            PUT /kv/a HTTP/1.1\r
            Content-Length: 1\r
            \r
            1PUT /kv/a?from=0 HTTP/1.1\r
            Content-Length: 1\r
            \r
            2GET /kv/b HTTP/1.1\r
            \r
            GET /kv/a HTTP/1.1\r
            Connection: close\r
            \r
            """;

    private WarmUp() {}

    static void run() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("hustings-node");
        try {
            runCluster(folder);
            DiskStorage.open(folder.resolve("a")).close(); // A restart reads the files back.
        } finally {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static void runCluster(Path folder) throws IOException, InterruptedException {
        Flags flags = Flags.parse(List.of("--id=a", "--members=a=127.0.0.1", "--data=" + folder, "--pre-vote"));
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        CountDownLatch elected = new CountDownLatch(1);
        try (DiskStorage diskA = DiskStorage.open(folder.resolve("a"));
                DiskStorage diskB = DiskStorage.open(folder.resolve("b"));
                Server a = new Server(new Member(anyPort, anyPort));
                Server b = new Server(new Member(anyPort, anyPort))) {
            Map<String, Member> members = Map.of("a", a.address(), "b", b.address());
            Consumer<String> log = line -> {
                System.out.println(line);
                if (line.startsWith("became leader")) {
                    elected.countDown();
                }
            };
            a.start("a", members, flags.options(), Main.parts(flags, diskA), log);
            b.start("b", members, flags.options(), Main.parts(flags, diskB), log);
            if (!elected.await(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("no leader was elected on loopback");
            }
            for (Member member : members.values()) {
                sendRequests(member.clientAddress());
            }
        }
    }

    private static void sendRequests(InetSocketAddress address) throws IOException {
        try (Socket socket = new Socket(address.getAddress(), address.getPort())) {
            socket.setSoTimeout(TIMEOUT_SECONDS * 1000);
            socket.getOutputStream().write(REQUESTS.getBytes(ISO_8859_1));
            socket.getInputStream().readAllBytes();
        }
    }
}
