package dev.hustings.systems;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Http;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.text.Tree;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** etcd's v3 API, as JSON over HTTP. No error of etcd's is taken to mean that a write did not happen. */
final class EtcdClient implements Client {
    private final Http http;
    private final boolean serializable;

    private EtcdClient(Http http, boolean serializable) {
        this.http = http;
        this.serializable = serializable;
    }

    static ClientFactory factory(Tree options) {
        options.only("use", "port", "serializable");
        int port = options.get("port", Tree::port, 2379);
        boolean serializable = options.get("serializable", Tree::flag, false);
        return endpoint -> new EtcdClient(new Http(endpoint.address(), port), serializable);
    }

    @Override
    public Outcome invoke(Operation operation) throws Exception {
        String key = encode(operation.key());
        Map<String, Object> put = Map.of("key", key, "value", encode(operation.to()));
        Http.Response response;
        try {
            response = switch (operation.f()) {
                case Operation.READ -> post("range", Map.of("key", key, "serializable", serializable));
                case Operation.WRITE -> post("put", put);
                case Operation.ADD -> post("put", Map.of("key", encode(operation.key() + "/" + operation.to())));
                // '0' follows '/', so the range is every key with the prefix.
                case Operation.ELEMENTS ->
                    post(
                            "range",
                            Map.of("key", encode(operation.key() + "/"), "range_end", encode(operation.key() + "0")));
                case Operation.CAS ->
                    post(
                            "txn",
                            Map.of(
                                    "compare",
                                    List.of(Map.of(
                                            "key",
                                            key,
                                            "target",
                                            "VALUE",
                                            "result",
                                            "EQUAL",
                                            "value",
                                            encode(operation.from()))),
                                    "success",
                                    List.of(Map.of("requestPut", put))));
                default -> throw new IllegalArgumentException("etcd's client cannot " + operation.f());
            };
        } catch (ConnectException e) {
            return new Outcome.Refused("connection refused");
        }
        return response.status() == 200
                ? answer(operation, JSON.std.mapFrom(response.body()))
                : new Outcome.Unknown(response.brief());
    }

    /** etcd leaves out the fields that are false or empty. */
    private static Outcome answer(Operation operation, Map<String, Object> body) {
        if (!body.containsKey("header")) {
            return new Outcome.Unknown("not an answer: " + body);
        } else if (operation.f().equals(Operation.CAS) && !Boolean.TRUE.equals(body.get("succeeded"))) {
            return new Outcome.Failed("another value");
        }
        List<?> pairs = body.get("kvs") instanceof List<?> found ? found : List.of();
        if (operation.f().equals(Operation.ELEMENTS)) {
            return new Outcome.Ok(pairs.stream()
                    .map(pair -> Operation.parse(field(pair, "key").replaceFirst(".*/", "")))
                    .toList());
        }
        return pairs.isEmpty() ? Outcome.OK : new Outcome.Ok(Operation.parse(field(pairs.get(0), "value")));
    }

    private static String field(Object pair, String name) {
        return ((Map<?, ?>) pair).get(name) instanceof String text
                ? new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8)
                : "";
    }

    private Http.Response post(String method, Map<String, Object> body) throws Exception {
        return http.send("POST", "/v3/kv/" + method, Map.of(), JSON.std.asString(body));
    }

    private static String encode(@Nullable Object value) {
        return Base64.getEncoder().encodeToString(String.valueOf(value).getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void close() throws IOException {
        http.close();
    }
}
