package dev.hustings.containers;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.Mount;
import com.github.dockerjava.api.model.MountType;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.hustings.sandbox.RemoteAgent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.images.builder.ImageFromDockerfile;

/** Runs the sandbox's agent in a container, which Docker removes when the agent's input closes. */
final class AgentContainer {
    private static final String VARIABLE = "HUSTINGS_AGENT_IMAGE";
    private static final String LOOPBACK = "127.0.0.1";
    private static final ExposedPort GATEWAY = ExposedPort.tcp(RemoteAgent.PORT);

    // The agent becomes whoever owns the folder $0, so that the nodes' files are the user's under any engine. It keeps
    // one capability until it has made its user namespace, as a machine may allow that to no one without it.
    private static final String AS_OWNER = "export PATH=$PATH:/usr/sbin:/sbin;"
            + " for tool in java ip setpriv sleep stat unshare; do command -v $tool >/dev/null ||"
            + " { echo \"its image has no $tool. Add it, or unset " + VARIABLE + ".\" >&2; exit 1; }; done;"
            + " exec setpriv --reuid $(stat -Lc %u \"$0\") --regid $(stat -Lc %g \"$0\") --clear-groups"
            + " --inh-caps +sys_admin --ambient-caps +sys_admin \"$@\"";

    /** What the option systempaths=unconfined stands for. Docker's client library has no name for it. */
    static final class Unmasked extends HostConfig {
        private static final long serialVersionUID = 1;

        @JsonProperty("MaskedPaths")
        final String[] maskedPaths = {};

        @JsonProperty("ReadonlyPaths")
        final String[] readonlyPaths = {};
    }

    private AgentContainer() {}

    /** The name of the agent's image, which is built if the user has named none. */
    static synchronized String image() {
        String chosen =
                System.getProperty("hustings.agent-image", Objects.requireNonNullElse(System.getenv(VARIABLE), ""));
        if (!chosen.isEmpty()) {
            return chosen;
        }
        int java = Runtime.version().feature();
        String name = "hustings-agent:" + java;
        if (Image.find(name).isEmpty()) {
            System.err.println("hustings: building the image " + name + ", once");
            String dockerfile = "FROM eclipse-temurin:" + java + "-jre\n"
                    + "RUN apt-get update && apt-get install -y --no-install-recommends iproute2\n";
            Engine.ask(
                    "build the image " + name,
                    Engine.TRANSFER,
                    "Set " + VARIABLE + " to an image that has Java, util-linux and iproute2.",
                    docker -> new ImageFromDockerfile(name, false)
                            .withFileFromString("Dockerfile", dockerfile)
                            .get());
        }
        return name;
    }

    static RemoteAgent start(Collection<Path> paths, Path ownFolder) {
        Image image = Image.named(image());
        return Engine.ask("start the sandbox's container", docker -> {
            String id = create(docker, image, paths, ownFolder);
            var process = new ContainerProcess(docker, id);
            try {
                process.start();
                InetAddress host = InetAddress.getAllByName(LOOPBACK)[0];
                return new RemoteAgent(process, new InetSocketAddress(host, publishedPort(docker, id)));
            } catch (RuntimeException | InterruptedException e) {
                process.destroy();
                process.waitFor();
                throw e;
            }
        });
    }

    private static String create(DockerClient docker, Image image, Collection<Path> paths, Path ownFolder)
            throws IOException {
        Set<Path> visible = new TreeSet<>(RemoteAgent.classPath());
        visible.addAll(paths);
        for (Path path : List.copyOf(visible)) {
            visible.add(path.toRealPath());
        }
        List<Mount> mounts = visible.stream()
                .map(Path::toString)
                .map(path ->
                        new Mount().withType(MountType.BIND).withSource(path).withTarget(path))
                .toList();
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", AS_OWNER, ownFolder.toString()));
        command.addAll(RemoteAgent.command());
        return docker.createContainerCmd(image.id())
                .withHostConfig(new Unmasked()
                        .withSecurityOpts(List.of("seccomp=unconfined", "apparmor=unconfined", "label=disable"))
                        .withCapAdd(Capability.SYS_ADMIN)
                        .withMounts(mounts)
                        .withPortBindings(new PortBinding(Ports.Binding.bindIp(LOOPBACK), GATEWAY))
                        .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE))
                        .withAutoRemove(true))
                .withExposedPorts(GATEWAY)
                .withEntrypoint(command)
                .withUser("0")
                .withEnv("LC_ALL=C.UTF-8")
                .withLabels(DockerClientFactory.DEFAULT_LABELS)
                .withAttachStdin(true)
                .withStdinOpen(true)
                .withStdInOnce(true)
                .exec()
                .getId();
    }

    /** 0 if the container has ended already, in which case the sandbox reports what it printed. */
    private static int publishedPort(DockerClient docker, String id) {
        return docker.listContainersCmd().withIdFilter(List.of(id)).exec().stream()
                .flatMap(container -> Stream.of(container.getPorts()))
                .map(port -> port.getPublicPort())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(0);
    }
}
