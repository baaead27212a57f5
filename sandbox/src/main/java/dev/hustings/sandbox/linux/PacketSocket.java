package dev.hustings.sandbox.linux;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Takes the IPv4 frames of every interface in one network namespace, and sends frames out of any of them: see packet(7).
 * Frames arrive in a ring, whose size, unlike that of a receive buffer, no setting of the machine limits. One thread at a
 * time may use it, except for {@link #await}.
 */
public final class PacketSocket {
    /** The largest IP packet that fits a slot of the ring. */
    public static final int MTU = 8000;

    /** Where a frame's IP header starts: after the kernel's note on checksums, and the Ethernet header. */
    public static final int IP_OFFSET = 10 + 14;

    private static final long SPIN_NANOS = 50_000;
    private static final int NOTE_BYTES = 10;
    private static final int SLOT_BYTES = 8192;
    private static final int SLOTS = 2048;
    private static final int ADDRESS_BYTES = 20;
    private static final short AF_PACKET = 17;
    private static final int SOCK_RAW = 3;
    private static final int SOL_PACKET = 263;
    private static final int PACKET_RX_RING = 5;
    private static final int PACKET_VERSION = 10;
    private static final int PACKET_VNET_HDR = 15;
    private static final int PACKET_QDISC_BYPASS = 20;
    private static final int TPACKET_V2 = 1;
    private static final int MSG_DONTWAIT = 0x40;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED = 1;
    private static final short POLLIN = 1;

    // Offsets in struct tpacket2_hdr, which a struct sockaddr_ll follows.
    private static final int STATUS = 0;
    private static final int CAPTURED_LENGTH = 8;
    private static final int MAC_START = 12;
    private static final int INTERFACE = 36;

    private final int fd;
    private final long ringAddress;
    private final ByteBuffer ring;
    private final Memory pollRequest = new Memory(8);
    private final Memory destination = new Memory(ADDRESS_BYTES);
    private final ByteBuffer destinationFields = destination.getByteBuffer(0, ADDRESS_BYTES);
    private final Memory outgoing = new Memory(SLOT_BYTES);
    private volatile int slot;
    private boolean dense;

    /** Opens the socket in the calling thread's network namespace. It lasts as long as the process. */
    public PacketSocket() {
        fd = Libc.check(Libc.socket(AF_PACKET, SOCK_RAW | Libc.O_CLOEXEC, 0), "open a packet socket");
        set(PACKET_VNET_HDR, 1);
        set(PACKET_QDISC_BYPASS, 1);
        set(PACKET_VERSION, TPACKET_V2);
        set(PACKET_RX_RING, SLOT_BYTES, SLOTS, SLOT_BYTES, SLOTS);
        long bytes = (long) SLOT_BYTES * SLOTS;
        ringAddress = Libc.mmap(0, bytes, PROT_READ_WRITE, MAP_SHARED, fd, 0);
        Libc.check(ringAddress == -1 ? -1 : 0, "map a packet ring");
        ring = new Pointer(ringAddress).getByteBuffer(0, bytes).order(ByteOrder.nativeOrder());
        destination.clear();
        destination.setShort(0, AF_PACKET);
        destination.setByte(2, (byte) 0x08); // ETH_P_IP
        Libc.check(Libc.bind(fd, destination.getByteArray(0, ADDRESS_BYTES), ADDRESS_BYTES), "bind a packet socket");
        pollRequest.setInt(0, fd);
        pollRequest.setShort(4, POLLIN);
    }

    private void set(int option, int... value) {
        Libc.check(Libc.setsockopt(fd, SOL_PACKET, option, value, 4 * value.length), "set up a packet socket");
    }

    /**
     * Waits until a frame may be there. Waking an idle CPU takes longer than switching a frame, so while frames follow
     * each other closely this watches the ring for a moment before it sleeps.
     */
    public void await() {
        long start = System.nanoTime();
        while (dense && System.nanoTime() - start < SPIN_NANOS) {
            if (hasFrame()) {
                return;
            }
            Thread.onSpinWait();
        }
        Libc.poll(Pointer.nativeValue(pollRequest), 1, -1);
        dense = !dense && System.nanoTime() - start < 2 * SPIN_NANOS;
    }

    /** Whether there is a current frame, which the methods below concern. */
    public boolean hasFrame() {
        boolean ours = (ring.getInt(slot + STATUS) & 1) != 0;
        VarHandle.acquireFence();
        return ours;
    }

    /** The index of the interface that the frame came in by. */
    public int source() {
        return ring.getInt(slot + INTERFACE);
    }

    /** One byte of the frame's IP header. */
    public int ipByte(int offset) {
        return ring.get(start() + IP_OFFSET + offset) & 0xff;
    }

    public byte[] copy() {
        byte[] frame = new byte[length()];
        ring.get(start(), frame);
        return frame;
    }

    public void forward(int toInterface) {
        send(ringAddress + start(), length(), toInterface);
    }

    /** Gives the frame's slot back to the kernel, and moves on. */
    public void next() {
        VarHandle.releaseFence();
        ring.putInt(slot + STATUS, 0);
        int following = (slot + SLOT_BYTES) % (SLOT_BYTES * SLOTS);
        slot = following;
    }

    /** Sends a frame that {@link #copy} made. */
    public void send(byte[] frame, int toInterface) {
        outgoing.write(0, frame, 0, frame.length);
        send(Pointer.nativeValue(outgoing), frame.length, toInterface);
    }

    // As on a wire, a frame that the other end has no room for is lost.
    private void send(long address, int length, int toInterface) {
        destinationFields.putInt(4, toInterface);
        Libc.sendto(fd, address, length, MSG_DONTWAIT, Pointer.nativeValue(destination), ADDRESS_BYTES);
    }

    private int start() {
        return slot + ring.getShort(slot + MAC_START) - NOTE_BYTES;
    }

    private int length() {
        return ring.getInt(slot + CAPTURED_LENGTH) + NOTE_BYTES;
    }
}
