package dev.hustings.harness.client;

import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client made of HTTP request templates, for a system with no Java written. */
public final class HttpTemplates implements ClientFactory {
    /** Begins the reason of a 2xx answer that lacks its pattern. The pattern may be wrong, so the outcome is unknown. */
    public static final String NO_MATCH = "the pattern is not in: ";

    private static final List<String> OPERATIONS =
            List.of(Operation.READ, Operation.WRITE, Operation.CAS, Operation.ADD, Operation.ELEMENTS);
    private static final Pattern NUMBER = Pattern.compile("(\\d+)");

    /**
     * One kind of request.
     *
     * @param no the statuses for "no such key" on a read, and for "another value" on a compare-and-set
     * @param pattern finds a read's value in the body, as its first group; a compare-and-set succeeded only if found
     */
    private record Request(
            String method,
            Template path,
            @Nullable Template body,
            List<Integer> no,
            @Nullable Pattern pattern) {}

    private final int port;
    private final Map<String, String> headers = new HashMap<>();
    private final List<Integer> refused;
    private final Map<String, Request> requests = new HashMap<>();

    public HttpTemplates(Tree options) {
        options.only("use", "port", "headers", "refused", "read", "write", "cas", "add", "elements");
        port = options.get("port").port();
        options.find("headers")
                .ifPresent(all -> all.map().forEach((name, value) -> headers.put(name, header(Template.of(value)))));
        refused = options.get("refused", HttpTemplates::statuses, List.of());
        for (String f : OPERATIONS) {
            if (f.equals(Operation.READ)
                    || f.equals(Operation.WRITE)
                    || options.find(f).isPresent()) {
                requests.put(f, request(f, options.get(f).orUnder("request")));
            }
        }
    }

    private static String header(Template value) {
        return value.fill(name -> {
                    if (!name.startsWith("env.")) {
                        throw value.place().error("a header can hold only ${env.NAME}, not ${" + name + "}");
                    }
                    return value.environment(name.substring("env.".length()));
                })
                .strip();
    }

    private static List<Integer> statuses(Tree tree) {
        return tree.list().stream().map(status -> status.integer(100, 599)).toList();
    }

    private static Request request(String f, Tree tree) {
        boolean read = new Operation(f, null, null).isRead();
        String no = read ? "absent" : "mismatch";
        String pattern = read ? "value" : "succeeded";
        tree.only(
                read || f.equals(Operation.CAS) ? List.of("request", "body", no, pattern) : List.of("request", "body"));
        Http.Line line = Http.Line.of(tree.get("request"));
        var request = new Request(
                line.method(),
                new Template(line.path(), tree.get("request").place()),
                tree.orNull("body", Template::of),
                tree.get(
                        no,
                        HttpTemplates::statuses,
                        read ? List.of(404) : f.equals(Operation.CAS) ? List.of(404, 412) : List.of()),
                tree.orNull(pattern, Tree::pattern));
        if (read && request.pattern() != null && request.pattern().matcher("").groupCount() == 0) {
            throw tree.get(pattern).error("the pattern needs a group, in brackets, around the value");
        }
        Map<String, String> sample = values(new Operation(f, 0L, null), UnaryOperator.identity());
        request.path().fill(sample);
        if (request.body() != null) {
            request.body().fill(sample);
        }
        return request;
    }

    private static Map<String, String> values(Operation operation, UnaryOperator<String> encode) {
        Map<String, String> values = new HashMap<>();
        values.put("key", encode.apply(String.valueOf(operation.key())));
        if (!operation.isRead()) {
            values.put("value", encode.apply(String.valueOf(operation.to())));
        }
        if (operation.f().equals(Operation.CAS)) {
            values.put("from", encode.apply(String.valueOf(operation.from())));
        }
        return values;
    }

    @Override
    public boolean supports(String f) {
        return requests.containsKey(f);
    }

    @Override
    public Client open(Endpoint endpoint) {
        var http = new Http(endpoint.address(), port);
        return new Client() {
            @Override
            public Outcome invoke(Operation operation) throws Exception {
                Request request = requests.get(operation.f());
                if (request == null) {
                    return new Outcome.Refused("the client has no template for " + operation.f());
                }
                String path = request.path().fill(values(operation, HttpTemplates::encode));
                String body = request.body() == null
                        ? null
                        : request.body().fill(values(operation, UnaryOperator.identity()));
                try {
                    return judge(operation, request, http.send(request.method(), path, headers, body));
                } catch (ConnectException e) {
                    return new Outcome.Refused("connection refused");
                }
            }

            @Override
            public void close() throws Exception {
                http.close();
            }
        };
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private Outcome judge(Operation operation, Request request, Http.Response response) {
        int status = response.status();
        if (request.no().contains(status)) {
            return operation.isRead() ? Outcome.OK : new Outcome.Failed(response.brief());
        } else if (refused.contains(status)) {
            return new Outcome.Refused(response.brief());
        } else if (status / 100 == 3 && status != 303) { // 303 follows a request that was carried out
            return new Outcome.Redirected(response.location());
        } else if (status / 100 != 2) {
            return new Outcome.Unknown(response.brief());
        }
        String text = response.body().strip();
        if (operation.isRead() && text.isEmpty() && !response.whole()) {
            return new Outcome.Unknown("the connection closed before a body came");
        } else if (operation.f().equals(Operation.ELEMENTS)) {
            return new Outcome.Ok((request.pattern() == null ? NUMBER : request.pattern())
                    .matcher(text)
                    .results()
                    .map(element -> Operation.parse(element.group(1)))
                    .toList());
        } else if (request.pattern() != null) {
            Matcher found = request.pattern().matcher(text);
            if (!found.find()) {
                return new Outcome.Unknown(NO_MATCH + response.brief());
            }
            text = operation.isRead() && found.group(1) != null ? found.group(1) : "";
        }
        return !operation.isRead() || text.isEmpty() || text.equals("null")
                ? Outcome.OK
                : new Outcome.Ok(Operation.parse(text));
    }
}
