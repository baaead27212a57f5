package dev.hustings.node.server;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Serves one connection's requests, one at a time: HTTP wants the responses in order, and Raft may not oblige. */
final class ClientConnection extends ChannelInboundHandlerAdapter {
    private static final int TIMEOUT_SECONDS = 5;

    private final Channel channel;
    private final HttpApi api;
    private final Queue<FullHttpRequest> waiting = new ArrayDeque<>();
    private boolean busy;

    private ClientConnection(Channel channel, HttpApi api) {
        this.channel = channel;
        this.api = api;
    }

    static void serve(Channel channel, HttpApi api) {
        HttpDecoderConfig limits = new HttpDecoderConfig()
                .setMaxInitialLineLength(HttpApi.MAX_BYTES)
                .setMaxHeaderSize(HttpApi.MAX_BYTES);
        channel.pipeline()
                .addLast(new HttpServerCodec(limits))
                .addLast(new HttpServerKeepAliveHandler())
                .addLast(new HttpObjectAggregator(HttpApi.MAX_BYTES))
                .addLast(new ClientConnection(channel, api));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        waiting.add((FullHttpRequest) message);
        if (busy) {
            channel.config().setAutoRead(false); // A client that sends ahead fills its own socket, not our memory.
        } else {
            serveNext();
        }
    }

    private void serveNext() {
        FullHttpRequest request = waiting.poll();
        busy = request != null;
        if (request == null) {
            channel.config().setAutoRead(true);
            return;
        }
        Future<?> timeout = channel.eventLoop()
                .schedule(() -> respond(HttpApi.unknown("no majority answered")), TIMEOUT_SECONDS, TimeUnit.SECONDS);
        try {
            api.handle(request, response -> {
                if (timeout.cancel(false)) {
                    respond(response);
                }
            });
        } finally {
            request.release();
        }
    }

    /** The next request gets a task of its own, because this may be called from inside the core. */
    private void respond(FullHttpResponse response) {
        channel.writeAndFlush(response)
                .addListener(written -> channel.eventLoop().execute(this::serveNext));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        waiting.forEach(FullHttpRequest::release);
        waiting.clear();
    }

    /** Clients reset connections all the time. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var unused = context.close();
    }
}
