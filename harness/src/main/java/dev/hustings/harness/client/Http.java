package dev.hustings.harness.client;

import dev.hustings.harness.text.Tree;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP connection, kept alive. Unlike the JDK's clients it never sends a request twice, and follows no redirect:
 * either could make one write happen twice.
 */
public final class Http {
    private static final int MAX_BODY = 16 << 20;

    /**
     * An answer.
     *
     * @param location empty unless it redirects
     * @param whole false if only the connection's end marked the body's, as it also does when a node is killed
     */
    public record Response(int status, String body, String location, boolean whole) {
        /** The status and the start of the body, for a history. */
        public String brief() {
            String text = body.strip();
            return ("HTTP " + status + " " + text.substring(0, Math.min(text.length(), 120))).strip();
        }
    }

    /** A method and a path, as a scenario writes them. */
    public record Line(String method, String path) {
        public static Line of(Tree line) {
            String[] words = line.text().strip().split("\\s+", -1);
            if (words.length != 2 || !words[1].startsWith("/")) {
                throw line.error("expected a method and a path, such as 'GET /status'");
            }
            return new Line(words[0].toUpperCase(Locale.ROOT), words[1]);
        }
    }

    private final InetSocketAddress address;
    private volatile @Nullable Socket socket;
    private @Nullable DefaultBHttpClientConnection connection;

    public Http(String address, int port) {
        this.address = new InetSocketAddress(address, port);
    }

    /**
     * Sends a request and reads its answer.
     *
     * @throws ConnectException only if nothing was sent
     */
    public Response send(String method, String path, Map<String, String> headers, @Nullable String body)
            throws IOException, HttpException {
        DefaultBHttpClientConnection open = connection == null ? connect() : connection;
        var request = new BasicClassicHttpRequest(method, (String) null);
        request.setPath(path);
        request.setHeader("Host", address.getHostString() + ":" + address.getPort());
        headers.forEach(request::setHeader);
        if (body != null || !method.equals("GET")) {
            byte[] bytes = (body == null ? "" : body).getBytes(StandardCharsets.UTF_8);
            request.setHeader("Content-Length", bytes.length);
            request.setEntity(new ByteArrayEntity(bytes, null));
        }
        open.sendRequestHeader(request);
        open.sendRequestEntity(request);
        open.flush();
        ClassicHttpResponse response = open.receiveResponseHeader();
        String text = "";
        if (response.getCode() != 204 && response.getCode() != 304) {
            open.receiveResponseEntity(response);
            text = EntityUtils.toString(response.getEntity(), StandardCharsets.UTF_8, MAX_BODY);
        }
        if (!DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, HttpCoreContext.create())) {
            connection = null;
            close();
        }
        Header location = response.getFirstHeader("Location");
        boolean whole = response.getCode() == 204
                || response.containsHeader("Content-Length")
                || response.containsHeader("Transfer-Encoding");
        return new Response(response.getCode(), text, location == null ? "" : location.getValue(), whole);
    }

    private DefaultBHttpClientConnection connect() throws IOException {
        var fresh = new Socket(Proxy.NO_PROXY);
        socket = fresh;
        fresh.setTcpNoDelay(true);
        fresh.connect(address);
        var open = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
        open.bind(fresh);
        connection = open;
        return open;
    }

    /** Any thread may call it, and a request under way then fails. */
    public void close() throws IOException {
        Socket open = socket;
        if (open != null) {
            open.close();
        }
    }
}
