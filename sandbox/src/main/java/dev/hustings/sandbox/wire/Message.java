package dev.hustings.sandbox.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.Sandbox.PacketCounts;
import dev.hustings.sandbox.SandboxSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** A message being written: its length, its kind, and then its fields. {@link Fields} reads them back. */
public final class Message {
    static final int MAX_BYTES = 64 << 20;

    private ByteBuffer bytes = ByteBuffer.allocate(256);

    public Message(Kind kind) {
        bytes.putInt(0);
        text(kind.name());
    }

    /** A text that is the same for two rules only if they are equal. */
    public static String identity(PacketRule rule) {
        ByteBuffer encoded = new Message(Kind.SET_NETWORK).rule(rule).bytes;
        return new String(encoded.array(), encoded.arrayOffset(), encoded.position(), ISO_8859_1);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes.putInt(0, bytes.position() - Integer.BYTES).array(), 0, bytes.position());
    }

    public Message number(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Message real(double value) {
        return number(Double.doubleToLongBits(value));
    }

    public Message flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public Message duration(Duration value) {
        return number(value.toNanos());
    }

    public Message bytes(byte[] value) {
        number(value.length).room(value.length).put(value);
        return this;
    }

    public Message text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public Message spec(SandboxSpec spec) {
        number(spec.nodes().size());
        for (SandboxSpec.Node node : spec.nodes()) {
            text(node.name()).text(node.dir().toString()).text(Objects.toString(node.root(), ""));
        }
        number(spec.shared().size());
        for (Path path : spec.shared()) {
            text(path.toString());
        }
        return number(spec.seed()).flag(spec.clocks()).flag(spec.disks());
    }

    public Message command(Command command) {
        number(command.words().size());
        for (String word : command.words()) {
            text(word);
        }
        number(command.env().size());
        for (Map.Entry<String, String> variable : command.env().entrySet()) {
            text(variable.getKey()).text(variable.getValue());
        }
        return this;
    }

    public Message rule(PacketRule rule) {
        number(rule.id())
                .text(rule.from())
                .text(rule.to())
                .number(rule.fromPort())
                .number(rule.toPort());
        PacketRule.Action action = rule.action();
        if (action instanceof PacketRule.Drop drop) {
            return text("drop").real(drop.rate());
        } else if (action instanceof PacketRule.Delay delay) {
            return text("delay").duration(delay.by()).duration(delay.jitter().abs());
        } else if (action instanceof PacketRule.Duplicate duplicate) {
            return text("duplicate").real(duplicate.rate());
        } else if (action instanceof PacketRule.Reorder reorder) {
            return text("reorder").real(reorder.rate()).duration(reorder.by());
        } else if (action instanceof PacketRule.Throttle throttle) {
            return text("throttle").number(throttle.bytesPerSecond());
        }
        return text("hold");
    }

    public Message counts(Map<Integer, PacketCounts> counts) {
        number(counts.size());
        for (Map.Entry<Integer, PacketCounts> entry : counts.entrySet()) {
            PacketCounts of = entry.getValue();
            number(entry.getKey()).number(of.matched()).number(of.dropped()).number(of.delayed());
            number(of.duplicated()).number(of.reordered()).number(of.held());
        }
        return this;
    }

    private ByteBuffer room(int more) {
        if (bytes.remaining() < more) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + more).put(bytes.flip());
        }
        return bytes;
    }
}
