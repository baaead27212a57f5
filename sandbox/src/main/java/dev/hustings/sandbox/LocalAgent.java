package dev.hustings.sandbox;

import com.sun.jna.Platform;
import dev.hustings.sandbox.agent.Agent;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Starts an agent on this machine. */
final class LocalAgent {
    /**
     * What runs a program as PID 1 of new namespaces, out of reach of the terminal's Ctrl-C. There is no new network
     * among them: the relay listens in this one, and the agent makes the others itself.
     */
    static final List<String> ISOLATE = List.of(
            "setsid",
            "unshare",
            "--user",
            "--map-root-user",
            "--ipc",
            "--pid",
            "--fork",
            "--kill-child",
            "--mount-proc");

    static final List<String> OPTIONS = List.of(
            "-Djna.encoding=UTF-8",
            "-Djna.platform.library.path=/usr/lib", // or JNA runs ldconfig to find out
            "-Xms16m",
            "-Xmn8m",
            "-XX:+ErrorFileToStderr",
            "-XX:+DisableAttachMechanism");

    /** Hears nothing. */
    static final class Deaf implements SandboxListener {
        @Override
        public void line(long time, String node, int incarnation, byte[] line) {}

        @Override
        public void ports(String node, int incarnation, Set<Integer> ports) {}

        @Override
        public void exited(String node, int incarnation, int exitCode) {}

        @Override
        public void starved(long nanos) {}

        @Override
        public void failed(SandboxException cause) {}
    }

    private LocalAgent() {}

    static Process start() {
        Path dispatch = JavaPrograms.extract(Platform.class, Platform.RESOURCE_PREFIX + "/libjnidispatch.so");
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(List.of("-Djna.boot.library.path=" + dispatch.getParent(), "-Djna.nounpack=true"));
        return isolate(JavaPrograms.command(classPath(), Agent.class.getName(), options, "", LocalAgent::warmUp));
    }

    static List<Path> classPath() {
        return List.copyOf(new LinkedHashSet<>(List.of(origin(Agent.class), origin(Platform.class))));
    }

    /** Runs a command under {@link #ISOLATE}, with none of this process's environment but its PATH. */
    static Process isolate(List<String> command) {
        List<String> words = new ArrayList<>(ISOLATE);
        words.set(0, Diagnosis.find(words.get(0)).map(Path::toString).orElse(words.get(0)));
        words.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().clear();
        builder.environment().putAll(Map.of("PATH", Diagnosis.toolPath(), "LC_ALL", "C.UTF-8"));
        try {
            return builder.start();
        } catch (IOException e) {
            throw new SandboxException("Cannot start the sandbox: " + e.getMessage(), e);
        }
    }

    // A short real run, so that the archive holds what a run needs.
    private static boolean warmUp(List<String> command) {
        try {
            return warmUp(command, true);
        } catch (SandboxException noClockOrDiskFaults) {
            return warmUp(command, false);
        }
    }

    private static boolean warmUp(List<String> command, boolean faults) {
        List<String> words = new ArrayList<>(command);
        words.add("archive");
        SandboxSpec spec =
                new SandboxSpec(List.of(new SandboxSpec.Node("n", Path.of("/proc"), null)), 0, faults, faults);
        Sandbox.Command shell = new Sandbox.Command(List.of("/bin/sh", "-c", "echo; sleep 9"), Map.of());
        Process process = isolate(words);
        try (Sandbox sandbox = new AgentSandbox(process, null, spec, new Deaf())) {
            sandbox.start("n", 1, shell);
            sandbox.setNetwork(List.of(new PacketRule(0, "n", Sandbox.CLIENTS, 0, 0, new PacketRule.Drop(1))));
            sandbox.packetCounts();
            sandbox.pause("n");
            sandbox.exec("n", shell, Duration.ZERO);
            sandbox.powerOff("n");
        }
        return !process.isAlive() && process.exitValue() == 0;
    }

    private static Path origin(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException | RuntimeException e) {
            throw new SandboxException(
                    "The sandbox needs " + type.getName() + " in a plain jar or folder, not one nested in another jar.",
                    e);
        }
    }
}
