package dev.hustings.systems.maelstrom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Cuts messages into datagrams and puts them together again. Nothing is sent twice, so what a cut drops stays lost. As
 * under Maelstrom, a message arrives at most once: a client's write that a follower forwards must not happen twice.
 */
final class Datagrams {
    /** Within the sandbox's MTU. */
    static final int SIZE = 7900;

    private static final int HEADER = Long.BYTES + 2 * Integer.BYTES;
    private static final int REMEMBERED = 50_000;

    /** The pieces so far of each recent message; none once it is whole. */
    private final Map<Long, SortedMap<Integer, byte[]>> recent = new LinkedHashMap<>();

    /**
     * It is compressed, because a leader may send its whole log at once and a socket's buffer is small.
     *
     * @param id differs from that of every other message to the same node
     */
    static List<ByteBuffer> split(long id, String text) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        byte[] bytes = packed.toByteArray();
        int room = SIZE - HEADER;
        int count = (bytes.length + room - 1) / room;
        List<ByteBuffer> pieces = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int length = Math.min(room, bytes.length - i * room);
            pieces.add(ByteBuffer.allocate(HEADER + length)
                    .putLong(id)
                    .putInt(i)
                    .putInt(count)
                    .put(bytes, i * room, length)
                    .flip());
        }
        return pieces;
    }

    /** The message, if this was its last missing piece. */
    Optional<String> join(ByteBuffer datagram) throws IOException {
        long id = datagram.getLong();
        int index = datagram.getInt();
        int count = datagram.getInt();
        SortedMap<Integer, byte[]> known = recent.get(id);
        if (known != null && known.isEmpty()) {
            return Optional.empty();
        }
        SortedMap<Integer, byte[]> pieces = recent.computeIfAbsent(id, unused -> new TreeMap<>());
        if (recent.size() > REMEMBERED) {
            recent.remove(recent.keySet().iterator().next());
        }
        byte[] piece = new byte[datagram.remaining()];
        datagram.get(piece);
        pieces.put(index, piece);
        if (pieces.size() < count) {
            return Optional.empty();
        }
        var packed = new ByteArrayOutputStream();
        pieces.values().forEach(packed::writeBytes);
        pieces.clear();
        try (var in = new InflaterInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return Optional.of(new String(in.readAllBytes(), UTF_8));
        }
    }
}
