package dev.hustings.node.codec;

import dev.hustings.node.raft.Message;
import dev.hustings.node.raft.Message.AppendEntries;
import dev.hustings.node.raft.Message.Appended;
import dev.hustings.node.raft.Message.PreVote;
import dev.hustings.node.raft.Message.Rejected;
import dev.hustings.node.raft.Message.RequestPreVote;
import dev.hustings.node.raft.Message.RequestVote;
import dev.hustings.node.raft.Message.Vote;
import dev.hustings.node.raft.Position;
import io.netty.buffer.ByteBuf;
import java.util.Optional;

/** One message to a datagram: its term, a byte for its kind, and its other fields. */
public final class MessageCodec {
    private static final byte REQUEST_VOTE = 1;
    private static final byte VOTE = 2;
    private static final byte REQUEST_PRE_VOTE = 3;
    private static final byte PRE_VOTE = 4;
    private static final byte APPEND_ENTRIES = 5;
    private static final byte APPENDED = 6;
    private static final byte REJECTED = 7;

    private MessageCodec() {}

    public static void write(Message message, ByteBuf out) {
        out.writeLong(message.term());
        if (message instanceof RequestVote request) {
            writePosition(out.writeByte(REQUEST_VOTE), request.last());
        } else if (message instanceof Vote vote) {
            out.writeByte(VOTE).writeBoolean(vote.granted());
        } else if (message instanceof RequestPreVote request) {
            writePosition(out.writeByte(REQUEST_PRE_VOTE), request.last());
        } else if (message instanceof PreVote vote) {
            out.writeByte(PRE_VOTE).writeBoolean(vote.granted());
        } else if (message instanceof AppendEntries append) {
            writePosition(out.writeByte(APPEND_ENTRIES), append.previous());
            out.writeLong(append.commitIndex()).writeLong(append.round());
            EntryCodec.write(append.entries(), out);
        } else if (message instanceof Appended appended) {
            out.writeByte(APPENDED).writeLong(appended.matchIndex()).writeLong(appended.round());
        } else if (message instanceof Rejected rejected) {
            writePosition(out.writeByte(REJECTED).writeLong(rejected.previousIndex()), rejected.conflict());
            out.writeLong(rejected.round());
        }
    }

    /** Empty if the bytes are not a message. */
    public static Optional<Message> read(ByteBuf in) {
        try {
            Message message = readMessage(in);
            return in.isReadable() ? Optional.empty() : Optional.of(message);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    private static Message readMessage(ByteBuf in) {
        long term = readAtLeast(0, in);
        return switch (in.readByte()) {
            case REQUEST_VOTE -> new RequestVote(term, readPosition(0, in));
            case VOTE -> new Vote(term, in.readBoolean());
            case REQUEST_PRE_VOTE -> new RequestPreVote(term, readPosition(0, in));
            case PRE_VOTE -> new PreVote(term, in.readBoolean());
            case APPEND_ENTRIES -> readAppendEntries(term, in);
            case APPENDED -> new Appended(term, readAtLeast(0, in), in.readLong());
            case REJECTED -> new Rejected(term, readAtLeast(0, in), readPosition(1, in), in.readLong());
            default -> throw new IllegalArgumentException("unknown kind of message");
        };
    }

    private static Message readAppendEntries(long term, ByteBuf in) {
        Position previous = readPosition(0, in);
        long commitIndex = in.readLong();
        long round = in.readLong();
        return new AppendEntries(term, previous, EntryCodec.read(in), commitIndex, round);
    }

    private static void writePosition(ByteBuf out, Position position) {
        out.writeLong(position.index()).writeLong(position.term());
    }

    private static Position readPosition(long minIndex, ByteBuf in) {
        Position position = new Position(readAtLeast(minIndex, in), in.readLong());
        if (position.index() == 0 && position.term() != 0) {
            throw new IllegalArgumentException("the start of the log has no term");
        }
        return position;
    }

    private static long readAtLeast(long min, ByteBuf in) {
        long number = in.readLong();
        if (number < min) {
            throw new IllegalArgumentException("number out of range");
        }
        return number;
    }
}
