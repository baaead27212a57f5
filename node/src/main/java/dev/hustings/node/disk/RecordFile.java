package dev.hustings.node.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * An append-only file of records: the payload's length, its checksum, a checksum of those two, and the payload.
 *
 * <p>Each record is synced before the next is written, so a crash can tear only the last one, about which nothing was
 * promised yet. A bad record with a good one after it is therefore no crash's doing.
 */
final class RecordFile implements Closeable {
    private static final int HEADER_BYTES = 12;

    private final Path path;
    private final FileChannel file;

    RecordFile(Path path) throws IOException {
        this.path = path;
        file = FileChannel.open(path, CREATE, READ, WRITE);
    }

    boolean tryLock() throws IOException {
        return file.tryLock() != null;
    }

    /** Reads every record, and cuts off a torn tail. Must come before the first append. */
    void recover(Consumer<ByteBuf> reader) throws IOException {
        ByteBuf bytes = Unpooled.wrappedBuffer(Channels.newInputStream(file).readAllBytes());
        int end = 0;
        for (int length; (length = payloadLength(bytes, end)) >= 0; end += HEADER_BYTES + length) {
            reader.accept(bytes.slice(end + HEADER_BYTES, length));
        }
        for (int offset = end + 1; offset < bytes.capacity(); offset++) {
            if (payloadLength(bytes, offset) >= 0) {
                throw new IOException(path + " is corrupt: the record at byte " + end
                        + " fails its checksum, and good ones follow it. The file was left as it is");
            }
        }
        file.truncate(end);
        // A killed process may have written without syncing, and this one is about to rely on what it has read.
        file.force(true);
    }

    void append(ByteBuf payload) {
        int length = payload.readableBytes();
        ByteBuf record = Unpooled.buffer(HEADER_BYTES + length);
        record.writeInt(length).writeInt(checksum(payload.nioBuffer()));
        try {
            record.writeInt(headerChecksum(record, 0, file.position())).writeBytes(payload);
            ByteBuffer bytes = record.nioBuffer();
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    void sync() {
        try {
            file.force(false);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot sync " + path + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** The length of the payload, or -1 if no whole record starts at this offset. */
    private static int payloadLength(ByteBuf bytes, int offset) {
        int room = bytes.capacity() - offset - HEADER_BYTES;
        if (room < 0 || bytes.getInt(offset + 8) != headerChecksum(bytes, offset, offset)) {
            return -1;
        }
        int length = bytes.getInt(offset);
        boolean whole = length >= 0
                && length <= room
                && bytes.getInt(offset + 4) == checksum(bytes.nioBuffer(offset + HEADER_BYTES, length));
        return whole ? length : -1;
    }

    /** Covers the record's place in the file too, so that a copy of a record inside a value is not taken for one. */
    private static int headerChecksum(ByteBuf bytes, int offset, long placeInFile) {
        return checksum(ByteBuffer.allocate(16)
                .putLong(bytes.getLong(offset))
                .putLong(placeInFile)
                .flip());
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
