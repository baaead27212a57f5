package dev.hustings.sandbox.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Cuts output into lines, and hands on those of each write together. */
final class Lines implements Program.Sink {
    static final int MAX_BYTES = 64 * 1024;

    private final Consumer<List<byte[]>> consumer;
    private final byte[] line = new byte[MAX_BYTES];
    private int length;

    Lines(Consumer<List<byte[]>> consumer) {
        this.consumer = consumer;
    }

    @Override
    public void write(byte[] bytes, int count) {
        List<byte[]> lines = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (bytes[i] == '\n') {
                length -= length > 0 && line[length - 1] == '\r' ? 1 : 0;
                lines.add(take());
            } else {
                if (length == MAX_BYTES) {
                    lines.add(take());
                }
                line[length++] = bytes[i];
            }
        }
        if (!lines.isEmpty()) {
            consumer.accept(lines);
        }
    }

    @Override
    public void end() {
        if (length > 0) {
            consumer.accept(List.of(take()));
        }
    }

    private byte[] take() {
        byte[] taken = Arrays.copyOf(line, length);
        length = 0;
        return taken;
    }
}
