package dev.hustings.sandbox.net;

import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Accepts connections in one network and continues them in another, all on one thread. A socket belongs to the network
 * of the thread that made it: listeners are made by the caller, onward connections by the relay's thread. Thread-safe.
 */
public final class Relay implements Entrance {
    static final int BACKLOG = 4096;

    /** Where a connection goes on to, and the bytes that are sent there first. */
    record Route(InetSocketAddress target, ByteBuffer greeting) {
        Route(InetSocketAddress target) {
            this(target, ByteBuffer.allocate(0));
        }
    }

    private interface Task {
        void run() throws IOException;
    }

    private final Selector selector;
    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(64 * 1024);
    private volatile boolean closed;

    /** Starts the relay's thread, which first runs {@code prepare}. */
    public Relay(Runnable prepare) throws IOException {
        selector = Selector.open();
        Thread thread = new Thread(
                () -> {
                    try {
                        prepare.run();
                        relay();
                    } finally {
                        ended.complete(true);
                    }
                },
                "relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public Runnable serve(String node, InetSocketAddress address) {
        return serve(node, address, new Route(address));
    }

    Runnable serve(String node, InetSocketAddress address, Route route) {
        ServerSocketChannel listener;
        try {
            listener = listen(address, route);
        } catch (IOException e) {
            throw cannotServe(node, address.getPort(), e);
        }
        return () -> await(() -> {
            listener.close();
            selector.selectNow(this::handle); // only a selection frees the socket
        });
    }

    private ServerSocketChannel listen(InetSocketAddress address, Route route) throws IOException {
        ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.INET);
        try {
            listener.bind(address, BACKLOG).configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, route);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        selector.wakeup();
        return listener;
    }

    // Carrying on would have clients refused, or answered by the machine's own server, and the node blamed for it.
    private static SandboxException cannotServe(String node, int port, IOException cause) {
        String remedy = String.valueOf(cause.getMessage()).contains("Permission denied")
                ? "This machine keeps low ports for root, which the sandbox is not. Give the node a port from 1024 up."
                : "If a program on this machine listens on that port on every address, clients would reach it instead"
                        + " of the node. Stop it (`ss -ltnp` names it), or give the node another port.";
        return new SandboxException(
                "Node " + node + " listens on port " + port + ", but the relay cannot: " + cause.getMessage() + ". "
                        + remedy,
                cause);
    }

    /** Continues a connection that was accepted elsewhere. */
    void adopt(SocketChannel client, InetSocketAddress target) {
        await(() -> RelayEnd.join(selector, client, new Route(target)));
    }

    /** Closes every listener and connection. */
    void close() {
        closed = true;
        selector.wakeup();
        ended.join();
    }

    private void await(Task task) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        tasks.add(() -> {
            task.run();
            done.complete(true);
        });
        selector.wakeup();
        CompletableFuture.anyOf(done, ended).join();
    }

    private void relay() {
        try (selector) {
            try {
                while (!closed) {
                    selector.select(this::handle);
                    for (Task task; (task = tasks.poll()) != null; ) {
                        task.run();
                    }
                }
            } finally {
                for (SelectionKey key : selector.keys()) {
                    key.channel().close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(SelectionKey key) {
        if (!key.isValid()) {
            return;
        }
        if (key.attachment() instanceof RelayEnd end) {
            end.ready(buffer);
            return;
        }
        try {
            SocketChannel client = ((ServerSocketChannel) key.channel()).accept();
            if (client != null) {
                RelayEnd.join(selector, client, (Route) key.attachment());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("The relay cannot take another connection: " + e.getMessage(), e);
        }
    }
}
