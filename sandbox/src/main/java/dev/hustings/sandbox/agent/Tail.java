package dev.hustings.sandbox.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Keeps the end of a program's output. */
final class Tail implements Program.Sink {
    private static final int MAX_BYTES = 64 * 1024;

    private byte[] kept = new byte[0];

    @Override
    public void write(byte[] bytes, int count) {
        int old = Math.min(kept.length, MAX_BYTES - count);
        kept = Arrays.copyOfRange(kept, kept.length - old, kept.length + count);
        System.arraycopy(bytes, 0, kept, old, count);
    }

    String text() {
        return new String(kept, UTF_8);
    }
}
