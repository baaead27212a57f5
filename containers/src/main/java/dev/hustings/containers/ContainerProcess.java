package dev.hustings.containers;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A container as a process. Closing its input removes it, because Docker's client cannot close half a connection. Its
 * exit value is always that of a killed process.
 */
final class ContainerProcess extends Process {
    private static final int KILLED = 137;

    private final DockerClient docker;
    private final String id;
    private final Conduit input = new Conduit(this::destroy);
    private final Pipe output = Pipe.open();
    private final Pipe errors = Pipe.open();
    private final AtomicBoolean removing = new AtomicBoolean();
    private final CompletableFuture<Process> removed = new CompletableFuture<>();

    /** Takes a container that has been created. */
    ContainerProcess(DockerClient docker, String id) throws IOException {
        this.docker = docker;
        this.id = id;
    }

    /** Attaches first, so that nothing that it prints is missed. */
    void start() throws InterruptedException {
        docker.attachContainerCmd(id)
                .withStdIn(input.source())
                .withStdOut(true)
                .withStdErr(true)
                .withFollowStream(true)
                .exec(new Printed())
                .awaitStarted();
        docker.startContainerCmd(id).exec();
    }

    private final class Printed extends ResultCallback.Adapter<Frame> {
        @Override
        public void onNext(Frame frame) {
            try {
                (frame.getStreamType() == StreamType.STDERR ? errors : output)
                        .sink()
                        .write(ByteBuffer.wrap(frame.getPayload()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            output.sink().close();
            errors.sink().close();
            super.close();
        }
    }

    @Override
    public OutputStream getOutputStream() {
        return input;
    }

    @Override
    public InputStream getInputStream() {
        return new BufferedInputStream(Channels.newInputStream(output.source()));
    }

    @Override
    public InputStream getErrorStream() {
        return Channels.newInputStream(errors.source());
    }

    @Override
    public void destroy() {
        if (!removing.getAndSet(true)) {
            Thread thread = new Thread(this::remove, "hustings-docker");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void remove() {
        try {
            docker.removeContainerCmd(id)
                    .withForce(true)
                    .withRemoveVolumes(true)
                    .exec();
        } catch (NotFoundException | ConflictException e) {
            // It has ended, and Docker is removing it unasked.
        } finally {
            removed.complete(this);
        }
    }

    @Override
    public CompletableFuture<Process> onExit() {
        return removed.copy();
    }

    @Override
    public int waitFor() {
        return removed.join().exitValue();
    }

    @Override
    public int exitValue() {
        if (!removed.isDone()) {
            throw new IllegalThreadStateException("The container is running.");
        }
        return KILLED;
    }
}
