package dev.hustings.node.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.GATEWAY_TIMEOUT;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.PRECONDITION_FAILED;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.TEMPORARY_REDIRECT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hustings.node.raft.Reply;
import dev.hustings.node.raft.Request;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.NetUtil;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What HTTP requests mean, and how replies look. ISO 8859-1 maps bytes to characters one to one, so any will do. */
final class HttpApi {
    /** The limit on a request's line, on its headers and on its body. */
    static final int MAX_BYTES = 4096;

    private static final String PREFIX = "/kv/";
    private static final String USAGE = "use GET /kv/KEY, PUT /kv/KEY or PUT /kv/KEY?from=OLD\n";

    private final Map<String, Member> members;
    private final BiConsumer<Request, Consumer<Reply>> store;

    HttpApi(Map<String, Member> members, BiConsumer<Request, Consumer<Reply>> store) {
        this.members = members;
        this.store = store;
    }

    /** Responds at most once, now or later. The request is not used after this returns. */
    void handle(FullHttpRequest http, Consumer<FullHttpResponse> client) {
        if (http.decoderResult().isFailure()) {
            FullHttpResponse response =
                    response(BAD_REQUEST, http.decoderResult().cause().getMessage() + "\n");
            HttpUtil.setKeepAlive(response, false);
            client.accept(response);
        } else if (!http.method().equals(HttpMethod.GET) && !http.method().equals(HttpMethod.PUT)) {
            FullHttpResponse response = response(METHOD_NOT_ALLOWED, USAGE);
            response.headers().set(HttpHeaderNames.ALLOW, "GET, PUT");
            client.accept(response);
        } else {
            String uri = http.uri();
            try {
                store.accept(parse(http), reply -> client.accept(render(reply, uri)));
            } catch (IllegalArgumentException e) {
                client.accept(response(BAD_REQUEST, e.getMessage() + ": " + USAGE));
            }
        }
    }

    /** A wrong path gets no 404, which would say that a key is absent; nor may a mistyped "from" write blindly. */
    private static Request parse(FullHttpRequest http) {
        QueryStringDecoder uri = new QueryStringDecoder(http.uri(), ISO_8859_1, true, 2, true);
        if (!uri.path().startsWith(PREFIX) || uri.path().equals(PREFIX)) {
            throw new IllegalArgumentException("no key in the path");
        }
        String key = uri.path().substring(PREFIX.length());
        String value = http.content().toString(ISO_8859_1);
        boolean put = http.method().equals(HttpMethod.PUT);
        if (uri.parameters().isEmpty()) {
            return put ? new Request.Put(key, value) : new Request.Get(key);
        }
        List<String> from = uri.parameters().getOrDefault("from", List.of());
        if (!put || uri.parameters().size() != 1 || from.size() != 1) {
            throw new IllegalArgumentException("unexpected parameter");
        }
        return new Request.CompareAndSet(key, from.get(0), value);
    }

    private FullHttpResponse render(Reply reply, String uri) {
        if (reply instanceof Reply.Value found) {
            return response(OK, found.value());
        } else if (reply instanceof Reply.Written) {
            return response(OK, "");
        } else if (reply instanceof Reply.Absent) {
            return response(NOT_FOUND, "");
        } else if (reply instanceof Reply.Mismatch) {
            return response(PRECONDITION_FAILED, "");
        } else if (reply instanceof Reply.Redirect redirect) {
            Member leader = Objects.requireNonNull(members.get(redirect.leader()));
            FullHttpResponse response = response(TEMPORARY_REDIRECT, "");
            String location = "http://" + NetUtil.toSocketAddressString(leader.clientAddress()) + uri;
            response.headers().set(HttpHeaderNames.LOCATION, location);
            return response;
        } else if (reply instanceof Reply.Refused refused) {
            return response(SERVICE_UNAVAILABLE, refused.reason() + "\n");
        }
        return unknown(((Reply.Unknown) reply).reason());
    }

    static FullHttpResponse unknown(String reason) {
        return response(GATEWAY_TIMEOUT, reason + "\n");
    }

    private static FullHttpResponse response(HttpResponseStatus status, String body) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body.getBytes(ISO_8859_1)));
        HttpUtil.setContentLength(response, body.length());
        return response;
    }
}
