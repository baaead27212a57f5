package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** Another process's memory. Writes reach even its read-only pages, of which it then has a private copy. */
final class Memory implements AutoCloseable {
    private static final long AT_SYSINFO_EHDR = 33;

    private final String folder;
    private final RandomAccessFile file;

    Memory(long pid) throws IOException {
        folder = "/proc/" + pid;
        file = new RandomAccessFile(folder + "/mem", "rw");
    }

    ByteBuffer read(long address, int length) throws IOException {
        return littleEndian(bytes(address, length));
    }

    byte[] bytes(long address, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(address);
        file.readFully(bytes);
        return bytes;
    }

    void write(long address, byte[] bytes) throws IOException {
        file.seek(address);
        file.write(bytes);
    }

    long vdsoAddress() throws IOException {
        ByteBuffer vector = littleEndian(Files.readAllBytes(Path.of(folder, "auxv")));
        for (int at = 0; at + 16 <= vector.limit(); at += 16) {
            if (vector.getLong(at) == AT_SYSINFO_EHDR) {
                return vector.getLong(at + 8);
            }
        }
        throw new IOException("the process has no vDSO");
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
