package dev.hustings.sandbox;

import dev.hustings.sandbox.agent.Agent;
import dev.hustings.sandbox.net.Gateway;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An agent in another network, such as a container's. It must see the nodes' folders and {@link #classPath} at the same
 * paths as this process does.
 *
 * @param process runs {@link #command}
 * @param gateway an address that leads to the agent's {@link #PORT}
 */
public record RemoteAgent(Process process, InetSocketAddress gateway) {
    /** The one port by which clients reach every node. */
    public static final int PORT = Gateway.PORT;

    public static List<Path> classPath() {
        return LocalAgent.classPath();
    }

    /** Needs java, util-linux and iproute2 on the PATH. */
    public static List<String> command() {
        List<String> words = new ArrayList<>(LocalAgent.ISOLATE);
        words.remove("setsid"); // as a container's first process, it would fork and end the container
        words.add("java");
        words.addAll(JavaPrograms.FLAGS);
        words.addAll(LocalAgent.OPTIONS);
        String classPath = classPath().stream().map(Path::toString).collect(Collectors.joining(":"));
        words.addAll(List.of("-Djna.tmpdir=/tmp", "-cp", classPath, Agent.class.getName()));
        return words;
    }
}
