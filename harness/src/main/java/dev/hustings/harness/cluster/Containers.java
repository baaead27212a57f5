package dev.hustings.harness.cluster;

import dev.hustings.sandbox.RemoteAgent;
import dev.hustings.sandbox.SandboxException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A container engine. The harness looks for one, with {@link ServiceLoader}, only when a run needs it. Each method
 * throws {@link SandboxException}, with the cause and the remedy, if the engine cannot do what is asked.
 */
public interface Containers {
    static Containers find() {
        return ServiceLoader.load(Containers.class, Containers.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new SandboxException(
                        "Containers need dev.hustings:hustings-containers. Add it to the project's dependencies."));
    }

    /** The engine's version and address. */
    String describe();

    /** A folder on this machine that holds an image's files, and must not be changed. */
    Path files(String image);

    /** The variables that an image sets. */
    Map<String, String> environment(String image);

    /** The image of the agent's container. */
    String agentImage();

    /** Starts an agent in a container that sees these paths, as the owner of {@code ownFolder}. */
    RemoteAgent startAgent(Collection<Path> paths, Path ownFolder);
}
