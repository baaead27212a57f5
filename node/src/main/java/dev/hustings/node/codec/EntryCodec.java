package dev.hustings.node.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hustings.node.raft.Command;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Request;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;

/** A run of entries that fills the rest of a buffer. Each character of a key or value stands for one byte. */
public final class EntryCodec {
    private static final byte NO_OP = 0;
    private static final byte PUT = 1;
    private static final byte COMPARE_AND_SET = 2;

    private EntryCodec() {}

    public static void write(List<Entry> entries, ByteBuf out) {
        for (Entry entry : entries) {
            out.writeLong(entry.term());
            if (entry.command() instanceof Request.Put put) {
                writeTexts(out.writeByte(PUT), put.key(), put.value());
            } else if (entry.command() instanceof Request.CompareAndSet cas) {
                writeTexts(out.writeByte(COMPARE_AND_SET), cas.key(), cas.expected(), cas.value());
            } else {
                out.writeByte(NO_OP);
            }
        }
    }

    /** Throws {@link IllegalArgumentException} or {@link IndexOutOfBoundsException} if the bytes are not entries. */
    public static List<Entry> read(ByteBuf in) {
        List<Entry> entries = new ArrayList<>();
        while (in.isReadable()) {
            entries.add(new Entry(in.readLong(), readCommand(in)));
        }
        return entries;
    }

    private static Command readCommand(ByteBuf in) {
        return switch (in.readByte()) {
            case NO_OP -> new Command.NoOp();
            case PUT -> new Request.Put(readText(in), readText(in));
            case COMPARE_AND_SET -> new Request.CompareAndSet(readText(in), readText(in), readText(in));
            default -> throw new IllegalArgumentException("unknown kind of command");
        };
    }

    private static void writeTexts(ByteBuf out, String... texts) {
        for (String text : texts) {
            out.writeShort(text.length()).writeCharSequence(text, ISO_8859_1);
        }
    }

    private static String readText(ByteBuf in) {
        return in.readSlice(in.readUnsignedShort()).toString(ISO_8859_1);
    }
}
