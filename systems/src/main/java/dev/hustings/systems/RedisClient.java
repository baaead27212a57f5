package dev.hustings.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.text.Tree;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Redis's protocol, for values of one line. Only a node that takes itself to be the master is read or written. */
final class RedisClient implements Client {
    private static final String COMPARE_AND_SET =
            "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('SET', KEYS[1], ARGV[2]) end";

    /** An error reply. */
    private record Refusal(String text) {}

    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final BufferedReader in;

    private RedisClient(InetSocketAddress address) throws IOException {
        socket.setTcpNoDelay(true);
        socket.connect(address);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    static ClientFactory factory(Tree options) {
        int port = options.only("use", "port").get("port", Tree::port, 6379);
        return endpoint -> new RedisClient(new InetSocketAddress(endpoint.address(), port));
    }

    @Override
    public Outcome invoke(Operation operation) throws IOException {
        String key = String.valueOf(operation.key());
        String value = String.valueOf(operation.to());
        // Sentinel closes every client's connection when it changes a node's role, so the answer holds for the command.
        Object role = call("ROLE");
        if (!(role instanceof List<?> fields)) {
            return new Outcome.Refused(String.valueOf(role));
        } else if (!"master".equals(fields.get(0))) {
            return "connected".equals(fields.get(3))
                    ? new Outcome.Redirected(String.valueOf(fields.get(1)))
                    : new Outcome.Refused("a replica with no link to its master");
        }
        Object reply =
                switch (operation.f()) {
                    case Operation.READ -> call("GET", key);
                    case Operation.WRITE -> call("SET", key, value);
                    case Operation.CAS ->
                        call("EVAL", COMPARE_AND_SET, "1", key, String.valueOf(operation.from()), value);
                    case Operation.ADD -> call("SADD", key, value);
                    case Operation.ELEMENTS -> call("SMEMBERS", key);
                    default -> throw new IllegalArgumentException("Redis's client cannot " + operation.f());
                };
        if (reply instanceof Refusal refusal) {
            return refusal.text().matches("(READONLY|LOADING|NOREPLICAS|MASTERDOWN) .*")
                    ? new Outcome.Refused(refusal.text())
                    : new Outcome.Unknown(refusal.text());
        } else if (reply == null && operation.f().equals(Operation.CAS)) {
            return new Outcome.Failed("another value");
        }
        return operation.isRead() ? new Outcome.Ok(reply) : Outcome.OK;
    }

    private @Nullable Object call(String... words) throws IOException {
        var command = new StringBuilder("*" + words.length + "\r\n");
        for (String word : words) {
            command.append("$" + word.getBytes(UTF_8).length + "\r\n" + word + "\r\n");
        }
        socket.getOutputStream().write(command.toString().getBytes(UTF_8));
        return reply();
    }

    private @Nullable Object reply() throws IOException {
        String line = line();
        String rest = line.substring(1);
        return switch (line.charAt(0)) {
            case '-' -> new Refusal(rest);
            case '$' -> rest.equals("-1") ? null : Operation.parse(bulk(Integer.parseInt(rest)));
            case '*' -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (int left = Integer.parseInt(rest); left > 0; left--) {
                    items.add(reply());
                }
                yield items;
            }
            default -> Operation.parse(rest);
        };
    }

    /** A value that a dying server cut short must not pass for another. */
    private String bulk(int length) throws IOException {
        String text = line();
        if (text.getBytes(UTF_8).length != length) {
            throw new EOFException("the value was cut short");
        }
        return text;
    }

    private String line() throws IOException {
        String line = in.readLine();
        if (line == null) {
            throw new EOFException("the connection was closed");
        }
        return line;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
