package dev.hustings.sandbox.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.Sandbox.ExecResult;
import dev.hustings.sandbox.Sandbox.PowerLoss;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.intercept.Interception;
import dev.hustings.sandbox.linux.Child;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.linux.Namespace;
import dev.hustings.sandbox.linux.Output;
import dev.hustings.sandbox.net.Wiring;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One node through all its incarnations, as {@link dev.hustings.sandbox.Sandbox} describes it. Thread-safe. */
final class Node {
    private static final int KILLED = 128 + Libc.SIGKILL;
    private static final long DAEMON_POLL_NANOS = 50_000_000;

    /** What never changes about a node. */
    record Identity(
            String name,
            int host,
            String address,
            Path dir,
            @Nullable Root root,
            Namespace hostName) {}

    private static final class Incarnation {
        final int number;
        final Program program;
        final PortWatch ports;
        boolean askedToStop;

        Incarnation(int number, Program program, PortWatch ports) {
            this.number = number;
            this.program = program;
            this.ports = ports;
        }
    }

    private final Identity id;
    private final Interception interception;
    private final boolean tracksDisk;
    private final Cluster.Shared shared;
    private Wiring.Cable cable;
    private volatile @Nullable Incarnation running;

    Node(Identity id, Wiring.Cable cable, Interception interception, boolean tracksDisk, Cluster.Shared shared) {
        this.id = id;
        this.cable = cable;
        this.interception = interception;
        this.tracksDisk = tracksDisk;
        this.shared = shared;
        shared.packets().plug(id.host(), cable.port());
    }

    synchronized void start(int number, Command command) {
        if (running != null) {
            throw new SandboxException("Node " + id.name() + " is already running.");
        }
        Owner owner = shared.owner();
        shared.packets().plug(id.host(), cable.port());
        ProcessTree tree = newTree();
        Child child;
        try {
            child = spawnIn(tree, command, Output::terminal);
        } catch (Child.CannotRun e) {
            owner.lines(
                    System.nanoTime(), id.name(), number, List.of(e.getMessage().getBytes(UTF_8)));
            owner.exited(id.name(), number, e.exitCode());
            return;
        }
        PortWatch ports =
                new PortWatch(id, tree.initPid(), shared.entrance(), open -> owner.ports(id.name(), number, open));
        Lines output = new Lines(lines -> {
            long time = System.nanoTime();
            ports.beforeOutput();
            owner.lines(time, id.name(), number, lines);
        });
        Incarnation incarnation = new Incarnation(number, new Program(tree, child, output), ports);
        running = incarnation;
        ports.start();
        new Thread(() -> reportExit(incarnation), "exit").start();
    }

    private synchronized ProcessTree newTree() {
        return new ProcessTree(cable.network(), id.hostName());
    }

    // A command run beside the node shares its clock and disk, or a power loss would discard what that had synced.
    private Child spawnIn(ProcessTree tree, Command command, Supplier<Output> output) {
        Command intercepted = new Command(command.words(), interception.environment(command.env()));
        try {
            return interception.spawn(() -> tree.spawn(intercepted, id.dir(), id.root(), output));
        } catch (Exception e) {
            tree.destroy();
            throw e instanceof RuntimeException unchecked
                    ? unchecked
                    : new SandboxException("Cannot start a node: " + e, e);
        }
    }

    private void reportExit(Incarnation incarnation) {
        int exitCode = incarnation.program.exitCode();
        // A program that succeeds and leaves processes behind has started a daemon, which is now the node.
        while (exitCode == 0 && running == incarnation && !processes().isEmpty()) {
            LockSupport.parkNanos(DAEMON_POLL_NANOS);
        }
        synchronized (this) {
            if (running == incarnation && !incarnation.askedToStop) {
                end(incarnation);
                shared.owner().exited(id.name(), incarnation.number, exitCode);
            }
        }
    }

    private void end(Incarnation incarnation) {
        incarnation.ports.close();
        incarnation.program.destroy();
        running = null;
        interception.stopped();
    }

    synchronized int kill() {
        Incarnation incarnation = running;
        if (incarnation == null) {
            return 0;
        }
        int processes = incarnation.program.tree().signal(Libc.SIGKILL);
        end(incarnation);
        // A kill must not hide a crash that came just before it.
        int exitCode = incarnation.program.exitCode();
        if (!incarnation.askedToStop && (processes == 0 || (exitCode != KILLED && exitCode != 0))) {
            shared.owner().exited(id.name(), incarnation.number, exitCode);
        }
        return processes;
    }

    int stop(Duration patience) {
        Incarnation incarnation;
        int processes;
        synchronized (this) {
            incarnation = running;
            processes = incarnation == null ? 0 : incarnation.program.tree().signal(Libc.SIGTERM);
            if (incarnation == null || processes == 0) {
                return kill();
            }
            incarnation.askedToStop = true;
            resume();
        }
        incarnation.program.awaitEnd(true, patience);
        synchronized (this) {
            if (running == incarnation) {
                kill();
            }
        }
        return processes;
    }

    synchronized PowerLoss powerOff() {
        if (running == null) {
            return new PowerLoss(0, tracksDisk ? interception.discardUnsynced() : 0);
        }
        shared.packets().unplug(id.host());
        int processes = kill();
        // The old network stack still holds sockets that would say goodbye, so the node gets a new one.
        Wiring.Cable old = cable;
        cable = shared.wiring().connect(id.host(), id.host()).get(0);
        old.network().close();
        return new PowerLoss(processes, tracksDisk ? interception.discardUnsynced() : 0);
    }

    synchronized int pause() {
        Incarnation incarnation = running;
        return incarnation == null ? 0 : incarnation.program.tree().freeze();
    }

    synchronized int resume() {
        Incarnation incarnation = running;
        return incarnation == null ? 0 : incarnation.program.tree().signal(Libc.SIGCONT);
    }

    synchronized int setClock(Duration offset, double rate) {
        return interception.setClock(offset.toNanos(), rate, processes());
    }

    long setSync(Duration delay, boolean fail) {
        return interception.setSync(delay.toNanos(), fail);
    }

    private List<Integer> processes() {
        Incarnation incarnation = running;
        return incarnation == null ? List.of() : incarnation.program.tree().processes();
    }

    ExecResult exec(Command command, Duration timeout) {
        ProcessTree tree = newTree();
        Tail output = new Tail();
        try {
            Program program = new Program(tree, spawnIn(tree, command, Output::pipe), output);
            boolean ended = program.awaitEnd(false, timeout);
            program.destroy();
            synchronized (this) {
                if (running == null) {
                    interception.stopped();
                }
            }
            return new ExecResult(program.exitCode(), !ended, output.text());
        } catch (Child.CannotRun e) {
            return new ExecResult(e.exitCode(), false, e.getMessage());
        }
    }
}
