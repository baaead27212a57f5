package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.net.Gateway;
import dev.hustings.sandbox.wire.Fields;
import dev.hustings.sandbox.wire.Kind;
import dev.hustings.sandbox.wire.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The owner's end of the pipes to an agent, however that was started. Thread-safe. */
final class AgentConnection implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int ERROR_BYTES = 4096;

    private final Process agent;
    private final @Nullable Gateway gateway;
    private final SandboxListener listener;
    private final AtomicLong lastCall = new AtomicLong();
    private final Map<Long, CompletableFuture<Fields>> waiting = new ConcurrentHashMap<>();
    private final CompletableFuture<String> errorOutput = new CompletableFuture<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final AtomicReference<@Nullable SandboxException> failure = new AtomicReference<>();
    private final Thread reader = new Thread(this::readMessages, "hustings-sandbox");
    private volatile boolean opened;
    private volatile boolean closed;

    AgentConnection(Process agent, @Nullable InetSocketAddress gateway, SandboxListener listener) {
        this.agent = agent;
        this.gateway = gateway == null ? null : new Gateway(gateway, this::abandon);
        this.listener = listener;
        for (Thread thread : new Thread[] {reader, new Thread(this::readErrors, "hustings-sandbox-errors")}) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Makes a call that may itself take {@code allowance}, and returns the answer. */
    Fields call(Kind kind, Duration allowance, UnaryOperator<Message> arguments) {
        long id = lastCall.incrementAndGet();
        Message message = arguments.apply(new Message(kind).number(id));
        CompletableFuture<Fields> answer = new CompletableFuture<>();
        waiting.put(id, answer);
        try {
            throwIfFailed();
            send(message);
            Fields fields = await(answer, PATIENCE.plus(allowance));
            if (fields == null) {
                fail(new SandboxException(
                        "The sandbox did not answer " + kind + " in " + PATIENCE.toSeconds() + " s."));
                kill();
            }
            if (fields == null || fields.kind() == Kind.THREW) {
                throwIfFailed();
                throw new SandboxException(fields == null ? "The sandbox has ended." : fields.text());
            }
            return fields;
        } finally {
            waiting.remove(id);
        }
    }

    private synchronized void send(Message message) {
        try {
            OutputStream out = agent.getOutputStream();
            message.writeTo(out);
            out.flush();
        } catch (IOException e) {
            // The agent has gone. The reader finds out why, and fails every call.
        }
    }

    // An interrupt does not cut the wait short: the caller could not tell whether the call had taken effect.
    private static <T> @Nullable T await(CompletableFuture<T> future, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        // Waiting on the future itself would make a fork-join pool, such as JUnit's, start another task meanwhile.
        var done = new CountDownLatch(1);
        var unused = future.whenComplete((value, cause) -> done.countDown());
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return done.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS) ? future.get() : null;
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (ExecutionException e) {
                    return null;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void throwIfFailed() {
        SandboxException cause = failure.get();
        if (cause != null) {
            throw new SandboxException(String.valueOf(cause.getMessage()), cause);
        }
    }

    private void fail(SandboxException cause) {
        failure.compareAndSet(null, cause);
        for (CompletableFuture<Fields> answer : waiting.values()) {
            answer.completeExceptionally(cause);
        }
    }

    private void abandon(Throwable cause) {
        fail(new SandboxException("The sandbox's relay failed: " + cause, cause));
        hangUp();
    }

    private void readMessages() {
        try (DataInputStream in = new DataInputStream(agent.getInputStream())) {
            while (true) {
                dispatch(Fields.read(in));
            }
        } catch (IOException e) {
            hangUp();
            String said = await(errorOutput, Duration.ofSeconds(5));
            fail(new SandboxException(
                    "The sandbox's agent ended unexpectedly" + (said == null || said.isEmpty() ? "." : ": " + said),
                    e));
        } catch (SandboxException e) {
            fail(e);
        } catch (RuntimeException | Error e) {
            fail(new SandboxException("The sandbox's listener failed: " + e, e));
        }
        hangUp();
        if (gateway != null) {
            gateway.close();
        }
        try {
            SandboxException cause = failure.get();
            if (opened && !closed && cause != null) {
                listener.failed(cause);
            }
        } finally {
            finished.complete(true);
        }
    }

    private void dispatch(Fields message) {
        switch (message.kind()) {
            case RETURNED, THREW -> {
                opened = true;
                CompletableFuture<Fields> answer = waiting.get(message.number());
                if (answer != null) {
                    answer.complete(message);
                }
            }
            case LINE -> {
                long stamp = message.number();
                long time =
                        gateway == null ? stamp : System.nanoTime(); // a remote agent may have another kernel's clock
                String node = message.text();
                int incarnation = message.integer();
                for (int left = message.integer(); left > 0; left--) {
                    listener.line(time, node, incarnation, message.bytes());
                }
            }
            case PORTS -> listener.ports(message.text(), message.integer(), ports(message));
            case EXITED -> listener.exited(message.text(), message.integer(), message.integer());
            case STARVED -> listener.starved(message.number());
            case SERVE ->
                Objects.requireNonNull(gateway)
                        .serve(
                                message.text(),
                                new InetSocketAddress(message.text(), message.integer()),
                                message.flag());
            case FAILED -> throw new SandboxException(message.text());
            default -> throw new SandboxException("The sandbox's agent sent a call, " + message.kind() + ".");
        }
    }

    private static Set<Integer> ports(Fields message) {
        Set<Integer> ports = new TreeSet<>();
        for (int left = message.integer(); left > 0; left--) {
            ports.add(message.integer());
        }
        return Collections.unmodifiableSet(ports);
    }

    private void readErrors() {
        String start = "";
        try (InputStream in = agent.getErrorStream()) {
            start = new String(in.readNBytes(ERROR_BYTES), UTF_8).strip();
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // What was read is all that there is to say.
        }
        errorOutput.complete(start);
    }

    private void kill() {
        if (gateway == null) {
            agent.toHandle().destroyForcibly(); // the process's own method would wait for a stuck writer
        } else {
            agent.destroyForcibly();
        }
    }

    private void hangUp() {
        try {
            agent.getOutputStream().close();
        } catch (IOException e) {
            // The agent has gone already.
        }
    }

    /** Ends the agent, and waits until it has gone and the listener has heard the last from it. */
    @Override
    public void close() {
        closed = true;
        fail(new SandboxException("The sandbox is closed."));
        hangUp();
        if (await(agent.onExit(), PATIENCE) == null) {
            kill();
        }
        if (!reader.equals(Thread.currentThread())) {
            await(finished, PATIENCE);
        }
    }
}
