package dev.hustings.sandbox.intercept;

import java.util.concurrent.TimeUnit;

/** Makes one node's syncs slow, or fail. */
final class SyncFaults {
    private long delayNanos;
    private boolean fail;
    private long affected;

    /** Also applies to the syncs that are being delayed now. Returns how many syncs were affected so far. */
    synchronized long set(long newDelayNanos, boolean newFail) {
        delayNanos = newDelayNanos;
        fail = newFail;
        notifyAll();
        return affected;
    }

    synchronized boolean active() {
        return delayNanos > 0 || fail;
    }

    /** Answers a call that syncs. {@code starting} runs just before the kernel gets the call, if it ever does. */
    void apply(Call call, Runnable starting) {
        long since = System.nanoTime();
        synchronized (this) {
            affected++;
        }
        // On a thread of its own, because the node's other calls must go on meanwhile.
        Runnable answer = () -> {
            if (failsAfterDelay(since) && call.trap != Trap.SYNC) { // which has no way to fail
                call.answer(-Linux.EIO);
            } else if (call.isWaiting()) {
                starting.run();
                call.proceed();
            }
        };
        Daemons.create("slow-sync", answer).start();
    }

    private synchronized boolean failsAfterDelay(long since) {
        try {
            for (long left; (left = delayNanos - (System.nanoTime() - since)) > 0; ) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return fail;
    }
}
