package dev.hustings.sandbox.net;

import dev.hustings.sandbox.SandboxException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Carries clients' connections to an agent in another network, through one port. The owner listens on the nodes'
 * addresses itself, and starts each onward connection with the last byte of the node's address and its port. An instance
 * is the owner's end, for one thread.
 */
public final class Gateway {
    public static final int PORT = 28158;

    private final InetSocketAddress agent;
    private final Relay relay;
    private final Map<InetSocketAddress, Runnable> served = new HashMap<>();

    public Gateway(InetSocketAddress agent, Consumer<Throwable> onFailure) {
        this.agent = agent;
        try {
            relay = new Relay(
                    () -> Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> onFailure.accept(e)));
        } catch (IOException e) {
            throw new SandboxException("Cannot start the relay: " + e.getMessage(), e);
        }
    }

    /** Starts serving a node's address or, if it is not {@code open}, stops. */
    public void serve(String node, InetSocketAddress address, boolean open) {
        if (open) {
            ByteBuffer greeting = ByteBuffer.allocate(3)
                    .put(address.getAddress().getAddress()[3])
                    .putShort((short) address.getPort());
            served.put(address, relay.serve(node, address, new Relay.Route(agent, greeting.flip())));
        } else {
            Objects.requireNonNull(served.remove(address)).run();
        }
    }

    public void close() {
        relay.close();
    }

    /** The agent's end: hands each connection to the relay, once it has said which node it is for. */
    public static void admit(Relay relay, String subnet) throws IOException {
        ServerSocketChannel listener =
                ServerSocketChannel.open(StandardProtocolFamily.INET).bind(new InetSocketAddress(PORT), Relay.BACKLOG);
        Executor threads = Executors.newCachedThreadPool();
        threads.execute(() -> {
            try {
                while (true) {
                    SocketChannel client = listener.accept();
                    threads.execute(() -> greet(client, relay, subnet));
                }
            } catch (IOException e) {
                throw new UncheckedIOException("The gateway cannot take another connection: " + e.getMessage(), e);
            }
        });
    }

    private static void greet(SocketChannel client, Relay relay, String subnet) {
        try {
            DataInputStream in = new DataInputStream(client.socket().getInputStream());
            relay.adopt(client, new InetSocketAddress(subnet + "." + in.readUnsignedByte(), in.readUnsignedShort()));
        } catch (IOException saidNothing) {
            try {
                client.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
