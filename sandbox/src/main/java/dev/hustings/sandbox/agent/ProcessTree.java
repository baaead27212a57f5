package dev.hustings.sandbox.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.Child;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.linux.Namespace;
import dev.hustings.sandbox.linux.Output;
import dev.hustings.sandbox.linux.Proc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A PID namespace for one program and whatever it starts, which nothing can leave. Its PID 1 is a shell that only reaps
 * orphans. The program is the agent's own child, so it takes signals as usual and its exit status is the true one.
 */
final class ProcessTree {
    // Each tree counts its pids from a different number, as programs name files after them and trust stale pid files.
    private static final String INIT = "{ echo $0 >/proc/sys/kernel/ns_last_pid; } 2>/dev/null; echo;"
            + " while sleep 1000000 || [ $? -gt 128 ]; do :; done";
    private static final AtomicInteger TREES = new AtomicInteger();
    private static final long FREEZE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Child init;
    private final String pidNamespace;
    private volatile String mountNamespace;
    private volatile @Nullable Namespace ownMounts;

    ProcessTree(Namespace network, Namespace hostName) {
        String firstPid = Integer.toString(1000 + Math.floorMod(TREES.getAndIncrement() * 499, 30_000));
        init = Namespace.onOwnThread(() -> {
            network.enter();
            hostName.enter();
            Namespace.Kind.PID.unshare();
            return Child.tool("unshare", "--mount-proc", "/bin/sh", "-c", INIT, firstPid);
        });
        try (Output output = init.output()) {
            byte[] said = new byte[512];
            int count = output.read(said);
            if (count != 1 || said[0] != '\n') {
                destroy();
                throw new SandboxException("Cannot make a node's process tree: " + new String(said, 0, count, UTF_8));
            }
        }
        pidNamespace = Proc.link(init.pid() + "/ns/pid");
        mountNamespace = Proc.link(init.pid() + "/ns/mnt");
    }

    /** The tree's PID 1, as the agent numbers it. */
    int initPid() {
        return init.pid();
    }

    /** Starts the program. The caller must reap it, or {@link #destroy} never returns. */
    Child spawn(Command command, Path dir, @Nullable Root root, Supplier<Output> output) {
        Child child = Namespace.onOwnThread(() -> {
            // The mount namespace comes last, because it brings the tree's own /proc.
            for (Namespace.Kind kind : List.of(
                    Namespace.Kind.NETWORK, Namespace.Kind.HOST_NAME, Namespace.Kind.PID, Namespace.Kind.MOUNT)) {
                try (Namespace namespace = kind.of(Integer.toString(init.pid()))) {
                    namespace.enter();
                }
            }
            if (root != null) {
                root.enter();
            }
            // Where JVMs keep a file for each pid. If the folder is missing there is nothing to clash with.
            Libc.mount("tmpfs", "/tmp/hsperfdata_root", "tmpfs", 0, "mode=755");
            Libc.check(Libc.chdir(dir.toString()), "enter the node's folder " + dir);
            return Child.spawn(command, output.get());
        });
        if (root != null) {
            try {
                // Held until the end, or the kernel would give its number to another tree's.
                Namespace own = Namespace.Kind.MOUNT.of(Integer.toString(child.pid()));
                ownMounts = own;
                mountNamespace = Proc.link(own.path().substring("/proc/".length()));
            } catch (SandboxException alreadyEnded) {
                // PID 1's mounts stand in.
            }
        }
        return child;
    }

    /** The program's living processes, as the agent numbers them, parents first. */
    List<Integer> processes() {
        List<Integer> found = new ArrayList<>();
        for (int pid : Proc.ids("")) {
            // A process that made a PID namespace of its own is known by its mounts.
            if (Proc.link(pid + "/ns/pid").equals(pidNamespace)
                    || Proc.link(pid + "/ns/mnt").equals(mountNamespace)) {
                Proc.Status status = Proc.status(pid);
                if (status.state() != 'X' && status.session() != init.pid()) {
                    found.add(pid);
                }
            }
        }
        return found;
    }

    /** Signals each of the program's processes, and returns how many there were. */
    int signal(int signal) {
        List<Integer> processes = processes();
        for (int pid : processes) {
            Libc.kill(pid, signal);
        }
        return processes.size();
    }

    /** Stops every process, including those forked meanwhile, and returns how many there are. */
    int freeze() {
        long start = System.nanoTime();
        Set<Integer> signalled = new HashSet<>();
        while (true) {
            List<Integer> processes = processes();
            boolean frozen = true;
            for (int pid : processes) {
                // One in a disk wait or in vfork cannot stop yet, but will before it runs again.
                char state = Proc.status(pid).state();
                if (signalled.add(pid) || state == 'R' || state == 'S') {
                    Libc.kill(pid, Libc.SIGSTOP);
                    frozen = false;
                }
            }
            if (frozen || System.nanoTime() - start > FREEZE_NANOS) {
                return processes.size();
            }
            LockSupport.parkNanos(50_000);
        }
    }

    /** Kills everything in the tree at once, and waits until it has gone. Call it once. */
    void destroy() {
        Libc.kill(init.pid(), Libc.SIGKILL);
        init.reap();
        Namespace own = ownMounts;
        if (own != null) {
            own.close();
        }
    }
}
