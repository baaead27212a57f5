import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A register over HTTP that costs next to nothing, so that the harness is what is measured. */
public final class Trivial {
    private static final Map<String, String> VALUES = new ConcurrentHashMap<>();

    public static void main(String[] args) throws IOException {
        try (var server = new ServerSocket(8000)) {
            while (true) {
                Socket client = server.accept();
                new Thread(() -> serve(client)).start();
            }
        }
    }

    /** Answers {@code GET /KEY} and {@code PUT /KEY/VALUE}. */
    private static void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.US_ASCII));
            OutputStream out = client.getOutputStream();
            for (String request = in.readLine(); request != null; request = in.readLine()) {
                for (String header = request; header != null && !header.isEmpty(); ) {
                    header = in.readLine();
                }
                String[] path = request.split(" ")[1].split("/");
                if (path.length > 2) {
                    VALUES.put(path[1], path[2]);
                }
                String body = VALUES.getOrDefault(path[1], "");
                out.write(("HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                        .getBytes(StandardCharsets.US_ASCII));
            }
        } catch (IOException e) {
            // The client has gone.
        }
    }
}
