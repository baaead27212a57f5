package dev.hustings.sandbox.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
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
public final class Relay {
    private static final int BACKLOG = 4096;

    private record Removal(ServerSocketChannel listener, CompletableFuture<Boolean> done) {}

    private final Selector selector;
    private final Queue<Removal> removals = new ConcurrentLinkedQueue<>();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(64 * 1024);

    /** Starts the relay's thread, which first runs {@code enterNetwork}. */
    public Relay(Runnable enterNetwork) throws IOException {
        selector = Selector.open();
        new Thread(
                        () -> {
                            enterNetwork.run();
                            relayForever();
                        },
                        "relay")
                .start();
    }

    /** Serves an address until the result is run, after which new connections are refused and old ones go on. */
    public Runnable serve(InetSocketAddress address) throws IOException {
        ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.INET);
        try {
            listener.bind(address, BACKLOG)
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_ACCEPT, address);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        selector.wakeup();
        return () -> {
            Removal removal = new Removal(listener, new CompletableFuture<>());
            removals.add(removal);
            selector.wakeup();
            removal.done().join();
        };
    }

    private void relayForever() {
        try {
            while (true) {
                selector.select(this::handle);
                for (Removal removal; (removal = removals.poll()) != null; ) {
                    removal.listener().close();
                    selector.selectNow(this::handle); // only a selection frees the socket
                    removal.done().complete(true);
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
                RelayEnd.join(selector, client, (SocketAddress) key.attachment());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("The relay cannot take another connection: " + e.getMessage(), e);
        }
    }
}
