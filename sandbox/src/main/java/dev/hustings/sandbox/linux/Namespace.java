package dev.hustings.sandbox.linux;

import dev.hustings.sandbox.SandboxException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * A handle that keeps a namespace alive. Namespaces belong to threads, so the agent works inside one on a thread that it
 * then throws away.
 */
public final class Namespace implements AutoCloseable {
    private static final int CLONE_FS = 0x200;

    /** The kinds that a thread of a JVM can change. A new PID namespace applies to the thread's children only. */
    public enum Kind {
        MOUNT("mnt", 0x20000),
        HOST_NAME("uts", 0x4000000),
        PID("pid", 0x20000000),
        NETWORK("net", 0x40000000);

        private final String file;
        private final int flag;

        Kind(String file, int flag) {
            this.file = file;
            this.flag = flag;
        }

        /** Moves the calling thread into a new namespace of this kind. */
        @SuppressWarnings("UnsafeFinalization") // the flag is a constant, not a handle that a finalizer frees
        public void unshare() {
            Libc.check(
                    Libc.unshare(flag), "make a " + file + " namespace (see sysctl user.max_" + file + "_namespaces)");
        }

        /** Moves the calling thread into a new namespace of this kind, and keeps that. */
        public Namespace create() {
            unshare();
            return of("thread-self");
        }

        /** The namespace of the process that has this name in /proc. */
        public Namespace of(String process) {
            String path = "/proc/" + process + "/ns/" + file;
            return new Namespace(this, Libc.check(Libc.open(path, Libc.O_CLOEXEC), "open " + path));
        }
    }

    private final Kind kind;
    private final int fd;

    private Namespace(Kind kind, int fd) {
        this.kind = kind;
        this.fd = fd;
    }

    /** Runs {@code work} on a new thread, which is free to change its namespaces, and waits for the result. */
    public static <T> T onOwnThread(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task, "namespace").start();
        try {
            return task.get();
        } catch (ExecutionException | InterruptedException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new SandboxException(e.toString(), e);
        }
    }

    /** Moves the calling thread here. */
    public void enter() {
        if (kind == Kind.MOUNT) {
            Libc.check(Libc.unshare(CLONE_FS), "give a thread its own working folder");
        }
        Libc.check(Libc.setns(fd, kind.flag), "enter a " + kind.file + " namespace");
    }

    /** The path by which the agent's children can name this namespace. */
    public String path() {
        return "/proc/1/fd/" + fd;
    }

    @Override
    public void close() {
        Libc.close(fd);
    }
}
