package dev.hustings.sandbox.intercept;

/** Threads that serve nodes, and so never keep the JVM alive. */
final class Daemons {
    private Daemons() {}

    static Thread create(String job, Runnable work) {
        Thread thread = new Thread(work, "hustings-" + job);
        thread.setDaemon(true);
        return thread;
    }
}
