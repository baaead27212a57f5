package dev.hustings.node.server;

import dev.hustings.node.raft.Config;
import dev.hustings.node.raft.Message;
import dev.hustings.node.raft.Options;
import dev.hustings.node.raft.Output;
import dev.hustings.node.raft.Parts;
import dev.hustings.node.raft.Raft;
import dev.hustings.node.raft.Role;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A node's two sockets, and the one thread that does all its work, syncs included. */
public final class Server implements AutoCloseable {
    private static final int MAX_DATAGRAMS_PER_FLUSH = 64;

    private final EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final Channel peerSocket;
    private final Channel clientSocket;
    private @Nullable HttpApi api;

    /** Takes the two ports, but reads nothing until {@link #start}. Port 0 stands for any free one. */
    public Server(Member address) throws IOException {
        peerSocket = bound(
                address.peerAddress(),
                new Bootstrap()
                        .group(thread)
                        .channel(NioDatagramChannel.class)
                        .option(ChannelOption.AUTO_READ, false)
                        .option(
                                ChannelOption.RECVBUF_ALLOCATOR,
                                new FixedRecvByteBufAllocator(Peers.MAX_DATAGRAM_BYTES)
                                        .maxMessagesPerRead(MAX_DATAGRAMS_PER_FLUSH))
                        .handler(new ChannelInboundHandlerAdapter())
                        .bind(address.peerAddress()));
        clientSocket = bound(
                address.clientAddress(),
                new ServerBootstrap()
                        .group(thread)
                        .channel(NioServerSocketChannel.class)
                        .option(ChannelOption.AUTO_READ, false)
                        .childHandler(new ChannelInitializer<>() {
                            @Override
                            protected void initChannel(Channel channel) {
                                ClientConnection.serve(channel, Objects.requireNonNull(api));
                            }
                        })
                        .bind(address.clientAddress()));
    }

    private Channel bound(InetSocketAddress address, ChannelFuture binding) throws IOException {
        Throwable cause = binding.awaitUninterruptibly().cause();
        if (cause != null) {
            close();
            throw new IOException("cannot listen on " + text(address) + ": " + cause.getMessage(), cause);
        }
        return binding.channel();
    }

    public Member address() {
        return new Member(
                (InetSocketAddress) peerSocket.localAddress(), (InetSocketAddress) clientSocket.localAddress());
    }

    /** Joins the cluster as a follower. Each line is passed to the log before the node acts on what it says. */
    public void start(String id, Map<String, Member> members, Options options, Parts parts, Consumer<String> log) {
        Peers peers = new Peers(peerSocket, members);
        Config config = new Config(id, List.copyOf(members.keySet()), options);
        Raft core = new Raft(config, parts, new Random(), new LoggedOutput(peers, log));
        Driver driver = new Driver(core, parts.clock(), thread.next(), failure);
        api = new HttpApi(members, (request, client) -> driver.call(raft -> raft.submit(request, client)));
        log.accept("listening on " + text(address().clientAddress()) + " for clients, and on UDP "
                + text(address().peerAddress()) + " for peers");
        thread.execute(() -> {
            driver.call(Raft::tick);
            peers.listen((from, message) -> driver.call(raft -> raft.receive(from, message)));
            clientSocket.config().setAutoRead(true);
        });
    }

    /** Waits until the node cannot go on, as after a failed sync. By then it has fallen silent. */
    public Throwable awaitFailure() {
        return failure.join();
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private static String text(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(address);
    }

    private record LoggedOutput(Peers peers, Consumer<String> log) implements Output {
        @Override
        public void send(String to, Message message) {
            peers.send(to, message);
        }

        @Override
        public void became(Role role, long term) {
            log.accept("became " + role.name().toLowerCase(Locale.ROOT) + " at term " + term);
        }

        @Override
        public void voted(String candidate, long term) {
            log.accept("voted for " + candidate + " at term " + term);
        }
    }
}
