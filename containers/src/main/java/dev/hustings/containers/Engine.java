package dev.hustings.containers;

import com.github.dockerjava.api.DockerClient;
import dev.hustings.sandbox.SandboxException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;

/** Requests to Docker. Each ends in bounded time, with an answer or with a message that a user can act on. */
final class Engine {
    /** For requests that move a whole image. */
    static final Duration TRANSFER = Duration.ofMinutes(10);

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String SOCKET = "unix://";

    private static @Nullable DockerClient client;

    private Engine() {}

    interface Request<T> {
        T send(DockerClient docker) throws Exception;
    }

    static <T> T ask(String action, Request<T> request) {
        return ask(action, PATIENCE, "", request);
    }

    static <T> T ask(String action, Duration patience, String remedy, Request<T> request) {
        DockerClient docker = client();
        return within(patience, "Docker cannot " + action, remedy, () -> request.send(docker));
    }

    private static synchronized DockerClient client() {
        if (client == null) {
            client = within(
                    PATIENCE,
                    "Docker is not available",
                    "Install and start it, and let this user use it, or set DOCKER_HOST to its socket.",
                    Engine::connect);
        }
        return client;
    }

    private static DockerClient connect() {
        if (File.separatorChar != '/') {
            throw new SandboxException("A container cannot see files at their Windows paths. Run Hustings in WSL 2.");
        }
        // Testcontainers would pass over it, and use some other engine than the one that was named.
        String named = System.getenv().getOrDefault("DOCKER_HOST", "");
        if (named.startsWith(SOCKET) && !Files.exists(Path.of(named.substring(SOCKET.length())))) {
            throw new IllegalStateException("DOCKER_HOST is " + named + ", which does not exist");
        }
        // The factory's own client would pull and start Ryuk, which needs a registry and has nothing of ours to reap.
        return DockerClientProviderStrategy.getClientForConfig(
                DockerClientFactory.instance().getTransportConfig());
    }

    /** Docker's client has no timeouts, and a read from its socket ignores interrupts. */
    static <T> T within(Duration patience, String failure, String remedy, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "hustings-docker");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw cause instanceof SandboxException explained
                    ? explained
                    : failure(failure, String.valueOf(cause.getMessage()), remedy, cause);
        } catch (TimeoutException e) {
            throw failure(failure, "no answer came in " + patience.toSeconds() + " s", remedy, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(failure, "the wait was interrupted", "", e);
        } finally {
            task.cancel(true);
        }
    }

    private static SandboxException failure(String failure, String why, String remedy, Throwable cause) {
        // Docker's words come wrapped in a status and JSON, and Testcontainers points to a log that may not exist.
        String plain = why.strip()
                .replaceFirst("(?s)^Status \\d+: \\{\"message\":\"(.*)\"}$", "$1")
                .replace("\\\"", "\"")
                .replaceFirst("\\.( Please see logs.*)?$", "");
        return new SandboxException((failure + ": " + plain + ". " + remedy).strip(), cause);
    }
}
