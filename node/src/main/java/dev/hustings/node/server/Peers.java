package dev.hustings.node.server;

import dev.hustings.node.codec.MessageCodec;
import dev.hustings.node.raft.Message;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Messages to and from the other nodes, over UDP. Raft copes with loss, duplicates and disorder by itself, so TCP would
 * add only its troubles: connections to remake, and queues that back off during a partition and outlast it.
 */
final class Peers {
    /** More than the largest message, which is one entry of the largest size that {@link HttpApi} accepts. */
    static final int MAX_DATAGRAM_BYTES = 9 * 1024;

    private final Channel socket;
    private final Map<String, Member> members;

    Peers(Channel socket, Map<String, Member> members) {
        this.socket = socket;
        this.members = members;
    }

    /** Drops the message, rather than queue it, when the socket is behind. */
    void send(String to, Message message) {
        if (socket.isWritable()) {
            ByteBuf bytes = socket.alloc().ioBuffer();
            MessageCodec.write(message, bytes);
            InetSocketAddress address = Objects.requireNonNull(members.get(to)).peerAddress();
            var unused = socket.writeAndFlush(new DatagramPacket(bytes, address));
        }
    }

    /** Passes on each message from another member, who is known by its address, and ignores all else. */
    void listen(BiConsumer<String, Message> receiver) {
        Map<InetSocketAddress, String> ids = new HashMap<>();
        members.forEach((id, member) -> ids.put(member.peerAddress(), id));
        ids.remove((InetSocketAddress) socket.localAddress());
        socket.pipeline().addLast(new SimpleChannelInboundHandler<>(DatagramPacket.class) {
            @Override
            protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
                String from = ids.get(packet.sender());
                if (from != null) {
                    MessageCodec.read(packet.content()).ifPresent(message -> receiver.accept(from, message));
                }
            }
        });
        socket.config().setAutoRead(true);
    }
}
