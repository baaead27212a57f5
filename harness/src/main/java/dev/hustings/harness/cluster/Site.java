package dev.hustings.harness.cluster;

import dev.hustings.harness.scenario.Placeholders;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.report.RunFolder;
import dev.hustings.sandbox.JavaPrograms;
import dev.hustings.sandbox.Sandbox;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.SandboxListener;
import dev.hustings.sandbox.SandboxSpec;
import dev.hustings.sandbox.Sandboxes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a run's nodes are: in a sandbox on this machine or in a container, with this machine's programs or an image's. */
final class Site {
    private static final String PROPERTY = "hustings.sandbox";
    private static final String VARIABLE = "HUSTINGS_SANDBOX";

    private static volatile boolean fellBack;

    private final Sandbox sandbox;
    /** By node, the image that its programs come from. */
    private final Map<String, Image> images = new HashMap<>();

    private record Image(String name, Map<String, String> environment) {}

    private record Needs(Plan plan, RunFolder folder, long seed, boolean clocks, boolean disks) {}

    static Site open(Plan plan, RunFolder folder, long seed, boolean clocks, boolean disks, SandboxListener listener) {
        var needs = new Needs(plan, folder, seed, clocks, disks);
        String setting = System.getProperty(PROPERTY, Objects.requireNonNullElse(System.getenv(VARIABLE), ""));
        return switch (setting) {
            case "local" -> new Site(needs, false, listener);
            case "container" -> new Site(needs, true, listener);
            case "auto", "" -> wherePossible(needs, listener);
            default ->
                throw new SandboxException(VARIABLE + " or the property " + PROPERTY + " is '" + setting
                        + "'. Make it local, container or auto.");
        };
    }

    private static Site wherePossible(Needs needs, SandboxListener listener) {
        if (!fellBack) {
            try {
                return new Site(needs, false, listener);
            } catch (SandboxException e) {
                String obstacle = Sandboxes.obstacle().orElseThrow(() -> e);
                try {
                    Containers.find().describe();
                } catch (SandboxException none) {
                    throw new SandboxException(obstacle + "\nA container would do instead. " + none.getMessage(), e);
                }
                System.err.println(
                        "hustings: the sandbox cannot run on this machine, so it runs in a Docker container.");
                fellBack = true;
            }
        }
        return new Site(needs, true, listener);
    }

    private Site(Needs needs, boolean contained, SandboxListener listener) {
        Plan plan = needs.plan();
        List<SandboxSpec.Node> nodes = new ArrayList<>();
        List<Path> paths = new ArrayList<>();
        for (SystemSpec system : plan.systems()) {
            String image = system.image();
            Path root = image == null ? null : Containers.find().files(image);
            if (root != null) {
                paths.add(root);
            }
            if (image != null || contained) {
                Containers containers = Containers.find();
                String name = image != null ? image : containers.agentImage();
                var source = new Image(name, containers.environment(name));
                system.info().nodes().forEach(node -> images.put(node, source));
            }
            for (String node : system.info().nodes()) {
                nodes.add(new SandboxSpec.Node(node, needs.folder().data(node), root));
                paths.add(needs.folder().data(node));
            }
        }
        List<Path> shared = images.isEmpty() ? List.of() : shared(plan);
        paths.addAll(shared);
        var spec = new SandboxSpec(nodes, needs.seed(), needs.clocks(), needs.disks(), shared);
        sandbox = contained
                ? Sandboxes.open(
                        spec,
                        listener,
                        () -> Containers.find().startAgent(paths, nodes.get(0).dir()))
                : Sandboxes.open(spec, listener);
    }

    private static List<Path> shared(Plan plan) {
        List<Path> paths = new ArrayList<>(Placeholders.classPaths(plan));
        // The machine's / would cover the whole image.
        if (plan.dir().getParent() != null) {
            paths.add(plan.dir());
        }
        return paths;
    }

    Sandbox sandbox() {
        return sandbox;
    }

    /** The environment that a node's programs start from. */
    Map<String, String> environment(String node) {
        Image image = images.get(node);
        return image == null ? System.getenv() : image.environment();
    }

    @Nullable
    String image(String node) {
        Image image = images.get(node);
        return image == null ? null : image.name();
    }

    /** A command as the node can run it. An image has a Java of its own, which cannot use this one's class archives. */
    List<String> words(String node, List<String> words) {
        return !images.containsKey(node)
                ? words
                : words.stream()
                        .filter(word -> !word.startsWith("-XX:SharedArchiveFile="))
                        .map(word -> word.equals(JavaPrograms.java()) ? "java" : word)
                        .toList();
    }
}
