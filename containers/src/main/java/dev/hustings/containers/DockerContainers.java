package dev.hustings.containers;

import dev.hustings.harness.cluster.Containers;
import dev.hustings.sandbox.RemoteAgent;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import org.testcontainers.DockerClientFactory;

/** The Docker engine that Testcontainers finds. */
public final class DockerContainers implements Containers {
    @Override
    public String describe() {
        return Engine.ask(
                "say its version",
                docker -> docker.versionCmd().exec().getVersion() + " at "
                        + DockerClientFactory.instance().getTransportConfig().getDockerHost());
    }

    @Override
    public Path files(String image) {
        return Image.named(image).unpack();
    }

    @Override
    public Map<String, String> environment(String image) {
        return Image.named(image).environment();
    }

    @Override
    public String agentImage() {
        return AgentContainer.image();
    }

    @Override
    public RemoteAgent startAgent(Collection<Path> paths, Path ownFolder) {
        return AgentContainer.start(paths, ownFolder);
    }
}
