package dev.hustings.node.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.node.raft.Command;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Message;
import dev.hustings.node.raft.Position;
import dev.hustings.node.raft.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
    private static final List<Entry> ENTRIES = List.of(
            new Entry(1, new Command.NoOp()),
            new Entry(2, new Request.Put("k", "")),
            new Entry(3, new Request.CompareAndSet("k", "\0\377", "new")));
    private static final List<Message> MESSAGES = List.of(
            new Message.RequestVote(1, new Position(2, 3)),
            new Message.Vote(4, true),
            new Message.RequestPreVote(5, new Position(0, 0)),
            new Message.PreVote(6, false),
            new Message.AppendEntries(7, new Position(8, 9), ENTRIES, 10, 11),
            new Message.Appended(12, 13, 14),
            new Message.Rejected(15, 16, new Position(17, 18), 19));

    private static ByteBuf bytes(Message message) {
        ByteBuf bytes = Unpooled.buffer();
        MessageCodec.write(message, bytes);
        return bytes;
    }

    @Test
    void everyMessageComesBack() {
        assertThat(MESSAGES).hasSameSizeAs(Message.class.getPermittedSubclasses());
        MESSAGES.forEach(
                message -> assertThat(MessageCodec.read(bytes(message))).contains(message));
    }

    @Test
    void damagedBytesAreRefusedOrReadAsAWholeMessage() {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            ByteBuf bytes = bytes(MESSAGES.get(i % MESSAGES.size()));
            bytes.setByte(random.nextInt(bytes.writerIndex()), random.nextInt());
            if (random.nextBoolean()) {
                bytes.writerIndex(random.nextInt(bytes.writerIndex() + 8));
            }
            int length = bytes.readableBytes();
            Optional<Message> read = MessageCodec.read(bytes);
            read.ifPresent(message -> assertThat(bytes(message).readableBytes()).isEqualTo(length));
            refused += read.isEmpty() ? 1 : 0;
        }
        assertThat(refused).isBetween(5_000, 15_000);
    }
}
