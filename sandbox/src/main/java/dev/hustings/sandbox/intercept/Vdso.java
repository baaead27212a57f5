package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** This kernel's vDSO with the stub of stub.c in it, ready to be copied over that of any process. */
final class Vdso {
    /** In the order of the stub's header. */
    private static final List<String> FUNCTIONS = List.of("__vdso_clock_gettime", "__vdso_gettimeofday", "__vdso_time");

    private static final int PAGE_IS_KEPT = 12;
    private static final int KEPT_PAGE = 16;
    private static final int REAL_CLOCK_GETTIME = 24;
    private static final byte JUMP = (byte) 0xe9;
    private static final int JUMP_LENGTH = 5;

    private final byte[] bytes;
    private final ByteBuffer image;
    private final int stubAt;

    /** Starts from this process's own vDSO: the kernel gives every 64-bit process the same. */
    static Vdso ofThisKernel(byte[] stub) throws IOException {
        try (Memory self = new Memory(ProcessHandle.current().pid())) {
            long address = self.vdsoAddress();
            ByteBuffer header = self.read(address, 64);
            self.write(
                    address, self.bytes(address, 1)); // changes nothing, but fails on a kernel that forbids such writes
            int end = (int) header.getLong(40) + header.getShort(58) * header.getShort(60); // of the section headers
            return new Vdso(self.bytes(address, (end + Linux.PAGE - 1) & -Linux.PAGE), stub);
        }
    }

    private Vdso(byte[] bytes, byte[] stub) throws IOException {
        this.bytes = bytes;
        image = Memory.littleEndian(bytes);
        stubAt = (image.limit() - stub.length) & -16;
        Map<String, Integer> symbols = symbols();
        // The first segment is all that a program uses. The section headers after it may go.
        if (stubAt < image.getLong((int) image.getLong(32) + 40)) {
            throw new IOException("this kernel's vDSO has no room for the stub");
        }
        image.put(stubAt, stub);
        for (int i = 0; i < FUNCTIONS.size(); i++) {
            Integer entry = symbols.get(FUNCTIONS.get(i));
            if (entry == null) {
                throw new IOException("this kernel's vDSO lacks " + FUNCTIONS.get(i));
            }
            if (i == 0) {
                keepCallable(entry);
            }
            jump(entry, stubAt + image.getInt(stubAt + 4 * i));
        }
    }

    /** Patches a process that has one thread, which is stopped outside the vDSO. */
    void patch(Memory process) throws IOException {
        if (!isPatched(process)) {
            process.write(process.vdsoAddress(), bytes);
        }
    }

    boolean isPatched(Memory process) throws IOException {
        return process.read(process.vdsoAddress() + stubAt, 8).getLong() == image.getLong(stubAt);
    }

    /** Tells a process's stub where it has mapped the clock page, unless another of its threads was first. */
    void keepPage(Memory process, long page) throws IOException {
        long stub = process.vdsoAddress() + stubAt;
        if (process.read(stub + PAGE_IS_KEPT, 1).get() == 0) {
            byte[] address = new byte[8];
            Memory.littleEndian(address).putLong(page);
            process.write(stub + KEPT_PAGE, address);
            process.write(stub + PAGE_IS_KEPT, new byte[] {1});
        }
    }

    /**
     * Moves the instructions that the jump will overwrite into the stub, so that it can still call the kernel's
     * function. If they are not of the few kinds known to be movable, the stub makes a system call, which is slower.
     */
    private void keepCallable(int entry) {
        int moved = 0;
        while (moved < JUMP_LENGTH && image.get(entry + moved) != JUMP) {
            int length = movableLength(entry + moved);
            if (length == 0) {
                return;
            }
            moved += length;
        }
        int rest = entry + moved;
        image.put(stubAt + REAL_CLOCK_GETTIME, image, entry, moved);
        jump(
                stubAt + REAL_CLOCK_GETTIME + moved,
                moved < JUMP_LENGTH ? rest + JUMP_LENGTH + image.getInt(rest + 1) : rest);
    }

    private int movableLength(int at) {
        if (image.getInt(at) == 0xfa1e0ff3) {
            return 4; // endbr64
        }
        int prefix = (image.get(at) & 0xf0) == 0x40 ? 1 : 0;
        int opcode = image.get(at + prefix) & 0xff;
        if (opcode >= 0x50 && opcode <= 0x57) {
            return prefix + 1; // push
        }
        boolean onRegisters = (image.get(at + prefix + 1) & 0xc0) == 0xc0;
        return switch (onRegisters ? opcode : 0) {
            case 0x63, 0x89 -> prefix + 2; // movsxd, mov
            case 0x83 -> prefix + 3; // cmp or sub with a small constant
            default -> 0;
        };
    }

    private void jump(int from, int to) {
        image.put(from, JUMP).putInt(from + 1, to - from - JUMP_LENGTH);
    }

    /** The ELF dynamic symbols. The vDSO is linked at 0, so their values are offsets. */
    private Map<String, Integer> symbols() {
        Map<String, Integer> symbols = new HashMap<>();
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        int sections = (int) image.getLong(40);
        for (int section = sections; section < sections + 64 * image.getShort(60); section += 64) {
            if (image.getInt(section + 4) == 11) { // SHT_DYNSYM
                int names = (int) image.getLong(sections + 64 * image.getInt(section + 40) + 24);
                int table = (int) image.getLong(section + 24);
                for (int symbol = table; symbol < table + image.getLong(section + 32); symbol += 24) {
                    int name = names + image.getInt(symbol);
                    symbols.put(text.substring(name, text.indexOf(0, name)), (int) image.getLong(symbol + 8));
                }
            }
        }
        return symbols;
    }
}
