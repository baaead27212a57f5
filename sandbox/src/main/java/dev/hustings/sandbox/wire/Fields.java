package dev.hustings.sandbox.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.Sandbox.PacketCounts;
import dev.hustings.sandbox.SandboxSpec;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A {@link Message} that has arrived. Each method but {@link #kind} takes its next field. */
public final class Fields {
    private final ByteBuffer bytes;
    private final Kind kind;

    private Fields(ByteBuffer bytes) {
        this.bytes = bytes;
        kind = Kind.valueOf(text());
    }

    /** Waits for the next message. Throws {@link java.io.EOFException} once the other side has gone. */
    public static Fields read(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 1 || length > Message.MAX_BYTES) {
            throw new IOException("something other than a message arrived");
        }
        byte[] body = new byte[length];
        in.readFully(body);
        return new Fields(ByteBuffer.wrap(body));
    }

    public Kind kind() {
        return kind;
    }

    public long number() {
        return bytes.getLong();
    }

    public int integer() {
        return Math.toIntExact(number());
    }

    public double real() {
        return Double.longBitsToDouble(number());
    }

    public boolean flag() {
        return number() != 0;
    }

    public Duration duration() {
        return Duration.ofNanos(number());
    }

    public byte[] bytes() {
        byte[] value = new byte[integer()];
        bytes.get(value);
        return value;
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public SandboxSpec spec() {
        List<SandboxSpec.Node> nodes = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            String name = text();
            Path dir = Path.of(text());
            String root = text();
            nodes.add(new SandboxSpec.Node(name, dir, root.isEmpty() ? null : Path.of(root)));
        }
        List<Path> shared = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            shared.add(Path.of(text()));
        }
        return new SandboxSpec(nodes, number(), flag(), flag(), shared);
    }

    public Command command() {
        List<String> words = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            words.add(text());
        }
        Map<String, String> env = new LinkedHashMap<>();
        for (int left = integer(); left > 0; left--) {
            env.put(text(), text());
        }
        return new Command(words, env);
    }

    public List<PacketRule> rules() {
        List<PacketRule> rules = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            rules.add(new PacketRule(integer(), text(), text(), integer(), integer(), action(text())));
        }
        return rules;
    }

    private PacketRule.Action action(String name) {
        return switch (name) {
            case "drop" -> new PacketRule.Drop(real());
            case "delay" -> new PacketRule.Delay(duration(), duration());
            case "duplicate" -> new PacketRule.Duplicate(real());
            case "reorder" -> new PacketRule.Reorder(real(), duration());
            case "throttle" -> new PacketRule.Throttle(number());
            case "hold" -> new PacketRule.Hold();
            default -> throw new IllegalArgumentException(name);
        };
    }

    public Map<Integer, PacketCounts> counts() {
        Map<Integer, PacketCounts> counts = new HashMap<>();
        for (int left = integer(); left > 0; left--) {
            counts.put(integer(), new PacketCounts(number(), number(), number(), number(), number(), number()));
        }
        return counts;
    }
}
