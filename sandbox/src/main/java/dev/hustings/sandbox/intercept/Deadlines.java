package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Times the waits for an absolute deadline that the shim has not converted, such as those of a statically linked
 * program. The kernel would read such a deadline by the machine's clock, and a node that is ahead of it would stall.
 */
final class Deadlines {
    private static final int ETIMEDOUT = 110;
    private static final int FUTEX_CLOCK_REALTIME = 256;
    private static final long SECOND = 1_000_000_000;
    private static final long POLL_NANOS = 1_000_000;
    private static final ScheduledExecutorService TIMER =
            new ScheduledThreadPoolExecutor(1, work -> Daemons.create("deadlines", work));

    private Deadlines() {}

    static void handle(Call call, Clock clock) {
        boolean futex = call.trap == Trap.FUTEX;
        int id = !futex ? (int) call.argument(0) : (call.argument(1) & FUTEX_CLOCK_REALTIME) != 0 ? 0 : 1;
        if (!clock.differs(id) || !clock.isReadBy(call.thread)) {
            call.proceed();
            return;
        }
        try {
            ByteBuffer time = call.read(call.argument(futex ? 3 : 2), 16);
            if (time.getLong(0) < 0 || time.getLong(8) < 0 || time.getLong(8) >= SECOND) {
                call.proceed();
                return;
            }
            long deadline = Math.min(time.getLong(0), Long.MAX_VALUE / SECOND - 1) * SECOND + time.getLong(8);
            if (!futex) {
                sleep(call, clock, id, deadline);
            } else if (clock.now(id) >= deadline) {
                call.answer(-ETIMEDOUT);
            } else {
                // No wake-up reaches a call that is held here. After a spurious one, the caller looks for itself.
                later(() -> call.answer(0));
            }
        } catch (IOException badAddress) {
            call.proceed();
        }
    }

    private static void sleep(Call call, Clock clock, int id, long deadline) {
        if (clock.now(id) >= deadline) {
            call.answer(0);
        } else if (call.isWaiting()) {
            later(() -> sleep(call, clock, id, deadline));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the work throws nothing
    private static void later(Runnable work) {
        TIMER.schedule(work, POLL_NANOS, TimeUnit.NANOSECONDS);
    }
}
