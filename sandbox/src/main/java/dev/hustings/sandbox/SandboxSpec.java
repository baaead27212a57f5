package dev.hustings.sandbox;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sandbox is made for.
 *
 * @param seed decides which packets are lost, duplicated or reordered, and their jitter
 * @param clocks whether {@link Sandbox#setClock} may be called
 * @param disks whether writes are tracked, which {@link Sandbox#setSync} needs, and {@link Sandbox#powerOff} to discard any
 * @param shared files and folders that a node with a root of its own sees too, at the same absolute paths
 */
public record SandboxSpec(List<Node> nodes, long seed, boolean clocks, boolean disks, List<Path> shared) {
    public SandboxSpec(List<Node> nodes, long seed, boolean clocks, boolean disks) {
        this(nodes, seed, clocks, disks, List.of());
    }

    /**
     * One node.
     *
     * @param name also its host name, which every node resolves
     * @param dir its data and working folder: an absolute path that exists, and is the same inside
     * @param root a folder that its programs see as /, and never change; null for the machine's own
     */
    public record Node(String name, Path dir, @Nullable Path root) {}
}
