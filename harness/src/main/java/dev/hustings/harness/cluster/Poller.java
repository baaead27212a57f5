package dev.hustings.harness.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.harness.client.Http;
import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Status;
import dev.hustings.sandbox.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.core5.http.HttpException;

/** Asks one node for its status, again and again. One question at a time, so answers cannot overtake each other. */
final class Poller implements AutoCloseable {
    private static final int MAX_ANSWER = 1 << 20;

    private final Status status;
    private final String node;
    private final String address;
    private final Processes processes;
    private final Chores chores;
    private final Answers answers;
    private final Thread thread;

    Poller(Status status, String node, String address, Recorder recorder, Processes processes, Chores chores) {
        this.status = status;
        this.node = node;
        this.address = address;
        this.processes = processes;
        this.chores = chores;
        this.answers = new Answers(status, node, recorder);
        this.thread = Chores.daemon("status-" + node, chores.guarded(this::poll));
        thread.start();
    }

    private void poll() {
        try {
            while (true) {
                answers.asking().ifPresent(asked -> answers.heard(asked, ask()));
                Thread.sleep(status.every().toMillis());
            }
        } catch (InterruptedException e) {
            // closed
        }
    }

    private Optional<String> ask() {
        try {
            if (status.question() instanceof Status.Request request) {
                var http = new Http(address, request.port());
                try (Closeable unused = limited(http::close)) {
                    return Optional.of(http.send(request.method(), request.path(), Map.of(), request.body())
                            .body());
                }
            } else if (status.question() instanceof Status.Exchange exchange) {
                return exchange(exchange);
            }
            Sandbox.ExecResult result =
                    processes.exec(node, ((Status.Command) status.question()).words(), status.timeout());
            return Optional.of(result.output()).filter(unused -> !result.timedOut() && result.exitCode() == 0);
        } catch (IOException | HttpException e) {
            return Optional.empty();
        }
    }

    private Optional<String> exchange(Status.Exchange exchange) throws IOException {
        var socket = new Socket(Proxy.NO_PROXY);
        try (Closeable unused = limited(socket)) {
            socket.connect(new InetSocketAddress(address, exchange.port()));
            socket.getOutputStream().write(exchange.send().getBytes(UTF_8));
            InputStream in = socket.getInputStream();
            var answer = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                answer.write(buffer, 0, count);
                if (answer.size() > MAX_ANSWER) {
                    return Optional.empty();
                } else if (exchange.until() != null
                        && exchange.until().matcher(answer.toString(UTF_8)).find()) {
                    return Optional.of(answer.toString(UTF_8));
                }
            }
            return Optional.of(answer.toString(UTF_8)).filter(whole -> exchange.until() == null);
        }
    }

    /** Closing a connection is what frees a thread that waits on it. */
    private Closeable limited(Closeable connection) {
        chores.after(status.timeout(), () -> {
            try {
                connection.close();
            } catch (IOException e) {
                // It is being thrown away.
            }
        });
        return connection;
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
