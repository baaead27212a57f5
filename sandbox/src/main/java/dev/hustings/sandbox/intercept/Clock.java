package dev.hustings.sandbox.intercept;

import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/**
 * One node's clock: a page that the stub in each of its processes maps, laid out as in stub.c. So a change reaches all
 * of them at one instant, and no code is ever patched while it may be running.
 */
final class Clock implements AutoCloseable {
    private static final double SLOWEST = 1e-3;
    private static final double FASTEST = 1e3;
    private static final long UNIT_RATE = 1L << 32;
    private static final int OPEN_PAGE = 0x48530001;
    private static final int KEEP_PAGE = 0x48530002;

    private static final int VERSION = 0;
    private static final int REAL = 8;
    private static final int SKEWED = 16;
    private static final int RATE = 24;
    private static final int AHEAD = 32;
    private static final int CLOCK_IDS = 12;

    private final Vdso vdso;
    private final ByteBuffer page;
    private int pageFd;
    private long offsetNanos;

    Clock(Vdso vdso) throws IOException {
        this.vdso = vdso;
        pageFd = (int) Linux.check(Linux.call(319, Linux.path("clock"), 1, 0, 0, 0), "create a clock's page"); // memfd
        try (var file = new RandomAccessFile(Linux.link(pageFd), "rw")) {
            page = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, Linux.PAGE);
        }
        page.order(ByteOrder.LITTLE_ENDIAN).putLong(RATE, UNIT_RATE);
    }

    synchronized void set(long newOffsetNanos, double rate) {
        if (!(rate >= SLOWEST && rate <= FASTEST)) {
            throw new SandboxException("A clock's rate must be from 0.001 to 1000, not " + rate + ".");
        }
        long newRate = Math.round(rate * UNIT_RATE);
        long version = page.getLong(VERSION);
        if (newOffsetNanos == offsetNanos && newRate == page.getLong(RATE)) {
            return;
        }
        if (version == 0) {
            measureOtherClocks();
        }
        // Readers wait while the version is odd, so none applies the old rate to a time after `real`.
        page.putLong(VERSION, version + 1);
        VarHandle.fullFence();
        long real = System.nanoTime();
        page.putLong(SKEWED, monotonicAt(real)).putLong(REAL, real).putLong(RATE, newRate);
        for (int id = 0; id < CLOCK_IDS; id++) {
            if (isWall(id)) {
                page.putLong(AHEAD + 8 * id, page.getLong(AHEAD + 8 * id) + newOffsetNanos - offsetNanos);
            }
        }
        VarHandle.fullFence();
        page.putLong(VERSION, version + 2);
        offsetNanos = newOffsetNanos;
    }

    private long monotonicAt(long real) {
        long passed = real - page.getLong(REAL);
        long rate = page.getLong(RATE);
        return page.getLong(SKEWED) + ((Math.multiplyHigh(passed, rate) << 32) | ((passed * rate) >>> 32));
    }

    /** Whether the node's clock of this id runs apart from the machine's. */
    synchronized boolean differs(int id) {
        boolean drifted = page.getLong(RATE) != UNIT_RATE || page.getLong(SKEWED) != page.getLong(REAL);
        return isWall(id) ? drifted || offsetNanos != 0 : drifted && (id == 1 || id == 7); // MONOTONIC, BOOTTIME
    }

    /** What the node reads from a clock that {@link #differs}. */
    synchronized long now(int id) {
        return monotonicAt(System.nanoTime()) + page.getLong(AHEAD + 8 * id);
    }

    /** Once skewed, every clock is derived from the monotonic one, at the distance that it had until then. */
    private void measureOtherClocks() {
        Linux.Buffer time = Linux.scratch();
        // By clock id, the clock to measure: a coarse or alarm clock follows its precise twin.
        int[] twins = {0, 1, 1, 1, 4, 0, 1, 7, 0, 7, 1, 11};
        for (int id = 0; id < CLOCK_IDS; id++) {
            // Each try errs forwards, so no clock steps back, and the least leaves out any pause between two readings.
            long ahead = twins[id] == 1 ? 0 : Long.MAX_VALUE;
            for (int tries = 0; tries < 3 && twins[id] != 1; tries++) {
                long monotonic = System.nanoTime();
                Linux.check(Linux.call(228, twins[id], time.address, 0, 0, 0), "read a clock"); // clock_gettime
                ahead = Math.min(ahead, time.bytes.getLong(0) * 1_000_000_000 + time.bytes.getLong(8) - monotonic);
            }
            page.putLong(AHEAD + 8 * id, ahead);
        }
    }

    private static boolean isWall(int id) {
        return id == 0 || id == 5 || id == 8 || id == 11; // REALTIME, its coarse and alarm forms, and TAI
    }

    boolean isReadBy(int pid) {
        try (Memory process = new Memory(pid)) {
            return vdso.isPatched(process);
        } catch (IOException ended) {
            return false;
        }
    }

    /** Answers a call of arch_prctl: a new program's first, or a request from its stub. */
    void handle(Call call) {
        int code = (int) call.argument(0);
        if (code == OPEN_PAGE) {
            givePage(call);
            return;
        }
        try (Memory process = new Memory(call.thread)) {
            if (code == KEEP_PAGE) {
                vdso.keepPage(process, call.argument(1));
            } else if (call.isWaiting()) { // or the pid may be another's by now
                vdso.patch(process);
            }
        } catch (IOException endedOrUnreadable) {
            // It keeps the machine's time, which isReadBy tells.
        }
        call.proceed();
    }

    private synchronized void givePage(Call call) {
        call.answerWithDescriptor(pageFd);
    }

    @Override
    public synchronized void close() {
        Linux.close(pageFd);
        pageFd = -1;
    }
}
