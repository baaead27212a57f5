package dev.hustings.containers;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A pipe that any thread may write. The JDK's own break when a writer ends or is interrupted. */
final class Conduit extends OutputStream {
    private final BlockingQueue<byte[]> chunks = new LinkedBlockingQueue<>();
    private final Runnable onClose;

    Conduit(Runnable onClose) {
        this.onClose = onClose;
    }

    @Override
    public void write(int value) {
        chunks.add(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (length > 0) {
            chunks.add(Arrays.copyOfRange(bytes, offset, offset + length));
        }
    }

    @Override
    public void close() {
        chunks.add(new byte[0]);
        onClose.run();
    }

    /** The other end, for one reader. */
    InputStream source() {
        return new InputStream() {
            private InputStream chunk = nullInputStream();

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return current().read(bytes, offset, length);
            }

            private InputStream current() throws IOException {
                try {
                    if (chunk.available() == 0) {
                        chunk = new ByteArrayInputStream(chunks.take());
                    }
                    return chunk;
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException();
                }
            }
        };
    }
}
