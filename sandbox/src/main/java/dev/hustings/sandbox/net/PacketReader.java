package dev.hustings.sandbox.net;

import dev.hustings.sandbox.linux.PacketSocket;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the ports of IPv4 packets. Not thread-safe. */
final class PacketReader {
    private static final int TCP = 6;
    private static final int UDP = 17;
    private static final int MORE_FRAGMENTS = 0x2000;
    private static final int FRAGMENT_OFFSET = 0x1fff;
    private static final int DATAGRAMS_REMEMBERED = 256;

    // Only the first fragment of a large datagram carries its ports.
    private final Map<Long, Integer> portsOfDatagram = new LinkedHashMap<>();

    Packet read(int from, int to, byte[] frame) {
        int ports = ports(from, to, ByteBuffer.wrap(frame));
        return new Packet(from, to, ports >>> 16, ports & 0xffff, frame);
    }

    private int ports(int from, int to, ByteBuffer frame) {
        int ip = PacketSocket.IP_OFFSET;
        if (frame.limit() < ip + 20 || (frame.get(ip + 9) != TCP && frame.get(ip + 9) != UDP)) {
            return 0;
        }
        long datagram = (long) from << 32 | (long) to << 16 | frame.getChar(ip + 4);
        int fragment = frame.getChar(ip + 6);
        if ((fragment & FRAGMENT_OFFSET) != 0) {
            return portsOfDatagram.getOrDefault(datagram, 0);
        }
        int transport = ip + 4 * (frame.get(ip) & 0xf);
        int ports = frame.limit() < transport + 4 ? 0 : frame.getInt(transport);
        if ((fragment & MORE_FRAGMENTS) != 0) {
            portsOfDatagram.put(datagram, ports);
            if (portsOfDatagram.size() > DATAGRAMS_REMEMBERED) {
                portsOfDatagram.remove(portsOfDatagram.keySet().iterator().next());
            }
        }
        return ports;
    }
}
