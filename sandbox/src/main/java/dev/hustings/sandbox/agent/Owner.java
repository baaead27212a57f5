package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.wire.Kind;
import dev.hustings.sandbox.wire.Message;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** Tells the sandbox's owner things. A caller waits while the owner is behind, so nothing piles up. Thread-safe. */
final class Owner {
    // Fair, so that a node that prints without end cannot keep an answer waiting.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 64 * 1024);

    void lines(long time, String node, int incarnation, List<byte[]> lines) {
        Message message = new Message(Kind.LINE)
                .number(time)
                .text(node)
                .number(incarnation)
                .number(lines.size());
        for (byte[] line : lines) {
            message.bytes(line);
        }
        send(message);
    }

    void ports(String node, int incarnation, Set<Integer> ports) {
        Message message = new Message(Kind.PORTS).text(node).number(incarnation).number(ports.size());
        for (int port : ports) {
            message.number(port);
        }
        send(message);
    }

    void exited(String node, int incarnation, int exitCode) {
        send(new Message(Kind.EXITED).text(node).number(incarnation).number(exitCode));
    }

    void starved(long nanos) {
        send(new Message(Kind.STARVED).number(nanos));
    }

    /** Has the owner serve a node's port in its own network, until the result is run. */
    Runnable serve(String node, InetSocketAddress address) {
        Consumer<Boolean> serve = open -> send(new Message(Kind.SERVE)
                .text(node)
                .text(address.getHostString())
                .number(address.getPort())
                .flag(open));
        serve.accept(true);
        return () -> serve.accept(false);
    }

    /** Reports a failure of the sandbox, and ends it. */
    void fail(Throwable cause) {
        try {
            send(new Message(Kind.FAILED).text(describe(cause)));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    static String describe(Throwable e) {
        if (e instanceof SandboxException && e.getMessage() != null) {
            return e.getMessage();
        }
        StackTraceElement[] trace = e.getStackTrace();
        return "The sandbox's agent failed: " + e + (trace.length == 0 ? "" : " at " + trace[0]);
    }

    void send(Message message) {
        lock.lock();
        try {
            message.writeTo(out);
            out.flush();
        } catch (IOException ownerHasGone) {
            Libc._exit(0);
        } finally {
            lock.unlock();
        }
    }
}
