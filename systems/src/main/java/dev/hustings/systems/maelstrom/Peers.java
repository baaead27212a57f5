package dev.hustings.systems.maelstrom;

import java.io.IOException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** The bridges of the other nodes, over UDP. One thread may send while another receives. */
final class Peers {
    private static final int BUFFER_BYTES = 8 << 20;
    /** So many datagrams fit in the smallest usual buffer. After them the receiver gets time to empty it. */
    private static final int BURST = 8;

    private static final long BURST_GAP_MILLIS = 5;

    /** The sender is known by its address, whatever the message's {@code src} says. */
    record Arrival(int from, String text) {}

    private final Roster roster;
    private final DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET);
    private final ByteBuffer buffer = ByteBuffer.allocate(Datagrams.SIZE);
    private final Datagrams datagrams = new Datagrams();
    /** Random, so that it meets neither another node's ids nor this one's from before a restart. */
    private long nextId = ThreadLocalRandom.current().nextLong();

    Peers(Roster roster, int self) throws IOException {
        this.roster = roster;
        channel.setOption(StandardSocketOptions.SO_RCVBUF, BUFFER_BYTES)
                .bind(roster.addresses().get(self));
    }

    void send(int to, String text) throws IOException, InterruptedException {
        List<ByteBuffer> pieces = Datagrams.split(nextId++, text);
        try {
            for (int i = 0; i < pieces.size(); i++) {
                if (i > 0 && i % BURST == 0) {
                    Thread.sleep(BURST_GAP_MILLIS);
                }
                channel.send(pieces.get(i), roster.addresses().get(to));
            }
        } catch (SocketException e) {
            // The peer is out of reach, and the message is lost.
        }
    }

    Arrival receive() throws IOException {
        while (true) {
            int from = roster.addresses().indexOf(channel.receive(buffer.clear()));
            Optional<String> text = from < 0 ? Optional.empty() : datagrams.join(buffer.flip());
            if (text.isPresent()) {
                return new Arrival(from, text.get());
            }
        }
    }
}
