package dev.hustings.sandbox.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** One of the two sockets of a relayed connection. Bytes, the end of the stream and resets all pass to the other. */
final class RelayEnd {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final SocketChannel channel;
    private final SelectionKey key;
    private RelayEnd other = this;
    private ByteBuffer unsent = NOTHING;
    private boolean readToEnd;

    private RelayEnd(Selector selector, SocketChannel channel) throws IOException {
        this.channel = channel;
        set(channel, StandardSocketOptions.TCP_NODELAY, true);
        key = channel.configureBlocking(false).register(selector, 0, this);
    }

    static void join(Selector selector, SocketChannel client, Relay.Route route) throws IOException {
        RelayEnd outer = new RelayEnd(selector, client);
        RelayEnd inner = new RelayEnd(selector, SocketChannel.open(StandardProtocolFamily.INET));
        outer.other = inner;
        inner.other = outer;
        inner.unsent = route.greeting().duplicate();
        try {
            inner.channel.connect(route.target());
            inner.chooseInterests();
        } catch (IOException e) {
            inner.reset();
        }
    }

    /** Does what the selector found possible. The buffer is free again afterwards. */
    void ready(ByteBuffer buffer) {
        try {
            if (key.isConnectable()) {
                channel.finishConnect();
            }
            if (key.isWritable()) {
                channel.write(unsent);
            }
            if (key.isReadable() && !other.unsent.hasRemaining()) {
                pass(buffer);
            }
            if (readToEnd && other.readToEnd) {
                channel.close();
                other.channel.close();
            } else {
                chooseInterests();
            }
        } catch (IOException e) {
            reset();
        }
    }

    private void pass(ByteBuffer buffer) throws IOException {
        if (channel.read(buffer.clear()) < 0) {
            readToEnd = true;
            other.channel.shutdownOutput();
            return;
        }
        other.channel.write(buffer.flip());
        other.unsent = buffer.hasRemaining()
                ? ByteBuffer.allocate(buffer.remaining()).put(buffer).flip()
                : NOTHING;
    }

    private void chooseInterests() {
        if (channel.isConnectionPending()) {
            key.interestOps(SelectionKey.OP_CONNECT);
        } else {
            key.interestOps(interests());
            other.key.interestOps(other.interests());
        }
    }

    // An end is not read while the other has bytes to send, so a slow reader slows the writer instead of filling
    // memory.
    private int interests() {
        return (readToEnd || other.unsent.hasRemaining() ? 0 : SelectionKey.OP_READ)
                | (unsent.hasRemaining() ? SelectionKey.OP_WRITE : 0);
    }

    private void reset() {
        try (SocketChannel first = channel;
                SocketChannel second = other.channel) {
            for (SocketChannel each : new SocketChannel[] {first, second}) {
                set(each, StandardSocketOptions.SO_LINGER, 0);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> void set(SocketChannel channel, SocketOption<T> option, T value) {
        try {
            channel.setOption(option, value);
        } catch (IOException e) {
            // It is closed, or was reset: macOS then refuses options.
        }
    }
}
