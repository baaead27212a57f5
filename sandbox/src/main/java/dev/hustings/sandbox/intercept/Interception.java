package dev.hustings.sandbox.intercept;

import dev.hustings.sandbox.SandboxException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * One node's clock and disk, kept across its restarts. Any thread may call it. It neither traces nor waits for a
 * process, so whoever starts one reaps it as usual. /proc must be that of this process's pid namespace.
 */
public final class Interception implements AutoCloseable {
    private final Set<Trap> traps = EnumSet.noneOf(Trap.class);
    private final Path shim;
    private final @Nullable Clock clock;
    private final @Nullable Disk disk;

    /** @param scratchDir a folder for this node alone, which its programs can read and execute from at that path */
    public Interception(Path nodeDir, Path scratchDir, boolean clocks, boolean disks) {
        shim = scratchDir.toAbsolutePath().resolve("shim.so");
        try {
            if (clocks || disks) {
                Files.createDirectories(scratchDir);
                Files.write(shim, built("shim.so"));
            }
            clock = clocks ? new Clock(Vdso.ofThisKernel(built("stub.bin"))) : null;
            disk = disks ? new Disk(nodeDir) : null;
        } catch (IOException e) {
            throw new SandboxException(unsupported(e), e);
        }
        for (Trap trap : Trap.values()) {
            if (trap.concernsClock() ? clocks : disks) {
                traps.add(trap);
            }
        }
    }

    /** What this machine lacks, each with its cause and remedy. */
    public static List<String> problems() {
        try {
            Vdso.ofThisKernel(built("stub.bin"));
            onNewThread(() -> {
                Listener.probe(Filter.install(Set.of()));
                return true;
            });
            return List.of();
        } catch (Exception e) {
            return List.of(unsupported(e));
        }
    }

    private static String unsupported(Exception cause) {
        return "Clock and disk faults are unsupported here: "
                + String.valueOf(cause.getMessage()).replaceFirst("\\.$", "")
                + ". Leave clock and power-loss out of the scenario's faults, or use Linux 5.9 or later on x86-64.";
    }

    private static byte[] built(String name) throws IOException {
        String machine = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        if (!machine.equals("Linux on amd64")) {
            throw new IOException("this is " + machine);
        }
        try (InputStream in = Interception.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException("Hustings was built on another kind of machine, and so without " + name);
            }
            return in.readAllBytes();
        }
    }

    /** The environment that the node's programs need, given the one that they would have had. */
    public Map<String, String> environment(Map<String, String> env) {
        if (traps.isEmpty()) {
            return env;
        }
        Map<String, String> preloading = new LinkedHashMap<>(env);
        preloading.merge("LD_PRELOAD", shim.toString(), (theirs, ours) -> theirs + ":" + ours);
        return preloading;
    }

    /**
     * Runs the callable on a thread of its own, so that every process that it starts, and all their descendants, have
     * this node's clock and disk. A thread that it starts is intercepted too, and must never call this method.
     */
    public <T> T spawn(Callable<T> startsTheProcess) throws Exception {
        if (traps.isEmpty()) {
            return startsTheProcess.call();
        }
        // The supervisor must be started from here: a child of the filtered thread would trap its own calls.
        var listener = new CompletableFuture<Listener>();
        Daemons.create("supervisor", () -> supervise(listener)).start();
        try {
            return onNewThread(() -> {
                listener.complete(new Listener(Filter.install(traps)));
                return startsTheProcess.call();
            });
        } finally {
            listener.cancel(false);
        }
    }

    private void supervise(CompletableFuture<Listener> listener) {
        try {
            listener.join().serve(call -> {
                if (call.trap == Trap.ARCH_PRCTL) {
                    on(clock, "Clock").handle(call);
                } else if (call.trap.concernsClock()) {
                    Deadlines.handle(call, on(clock, "Clock"));
                } else {
                    on(disk, "Disk").handle(call);
                }
            });
        } catch (CancellationException noFilter) {
            // spawn reports why.
        }
    }

    private static <T> T onNewThread(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task, "hustings-spawn").start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /**
     * Sets the clock of the node's present and future processes, and returns how many of {@code livePids} read it.
     *
     * @param rate from 0.001 to 1000
     */
    public int setClock(long offsetNanos, double rate, Collection<Integer> livePids) {
        Clock skewed = on(clock, "Clock");
        skewed.set(offsetNanos, rate);
        int readers = 0;
        for (int pid : livePids) {
            readers += skewed.isReadBy(pid) ? 1 : 0;
        }
        return readers;
    }

    /** Makes each sync take longer, or fail, and returns how many have been affected so far. */
    public long setSync(long delayNanos, boolean fail) {
        return on(disk, "Disk").faults.set(delayNanos, fail);
    }

    /**
     * To be called whenever the node's last process has died. A file that is then changed from outside stays as it was
     * made, whatever the node had left unsynced in it.
     */
    public void stopped() {
        try {
            if (disk != null) {
                disk.log.nodeStopped();
            }
        } catch (IOException e) {
            throw new SandboxException("Cannot examine a node's files: " + e.getMessage(), e);
        }
    }

    /** Undoes what the node, now dead, wrote under its folder but never synced, and returns how many bytes that was. */
    public long discardUnsynced() {
        try {
            return on(disk, "Disk").log.undo();
        } catch (IOException e) {
            throw new SandboxException("Cannot discard a node's unsynced writes: " + e.getMessage(), e);
        }
    }

    private static <T> T on(@Nullable T part, String kind) {
        if (part == null) {
            throw new SandboxException(kind + " faults were not turned on for this sandbox.");
        }
        return part;
    }

    /** Frees what the node held. Each supervisor ends by itself, with the last process that it serves. */
    @Override
    public void close() {
        if (clock != null) {
            clock.close();
        }
        if (disk != null) {
            disk.faults.set(0, false);
            disk.log.keepEverything();
        }
    }
}
