package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.linux.Namespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A node's own root file system: a folder that stays as it is, under a layer in memory that takes the node's writes. */
final class Root {
    private static final long MS_REC = 0x4000;
    private static final int MNT_DETACH = 2;
    private static final String MACHINE = "/.machine";
    private static final List<String> SYSTEM = List.of("/dev", "/proc", "/sys", "/etc/hosts");

    private final Path merged;
    /** Where each file that the machine lends really is, parents first. */
    private final SortedMap<Path, Path> realPaths = new TreeMap<>();

    /** Mounts the layers in {@code scratch}, where they last as long as the sandbox. */
    Root(Path files, Path scratch, List<Path> shared) throws IOException {
        // The overlay's options cannot name a path that has a comma or a colon.
        Path lower = Files.createDirectories(scratch.resolve("lower"));
        bind(files, lower);
        merged = Files.createDirectory(scratch.resolve("merged"));
        String layers = "userxattr,lowerdir=" + lower + ",upperdir=" + Files.createDirectory(scratch.resolve("upper"))
                + ",workdir=" + Files.createDirectory(scratch.resolve("work"));
        Libc.check(
                Libc.mount("overlay", merged.toString(), "overlay", 0, layers),
                "lay a node's writes over its image, which needs Linux 5.11");
        Files.createDirectory(Path.of(merged + MACHINE));
        for (Path path :
                Stream.concat(SYSTEM.stream().map(Path::of), shared.stream()).toList()) {
            realPaths.put(path, path.toRealPath());
        }
        // The JVM opens each jar when it first needs it, which it could not do from inside the root.
        ClassLoader.getSystemResource("no-such-resource");
    }

    /** Makes this the root of the calling thread, in a mount namespace of its own. */
    synchronized void enter() {
        Namespace.Kind.MOUNT.unshare();
        Libc.check(Libc.pivot_root(merged.toString(), merged + MACHINE), "enter a node's image");
        // Only now do the image's symbolic links lead into the image, rather than to the machine's files.
        try {
            for (Path real : new TreeSet<>(realPaths.values())) {
                lend(real, real);
            }
            for (Map.Entry<Path, Path> path : realPaths.entrySet()) {
                if (Files.exists(path.getKey())) {
                    lend(path.getValue(), path.getKey());
                } else {
                    // A link and no mount, because disk faults know a node's files by their real paths.
                    Files.createDirectories(path.getKey().resolveSibling(""));
                    Files.createSymbolicLink(path.getKey(), path.getValue());
                }
            }
        } catch (IOException e) {
            throw new SandboxException("Cannot put the machine's files into a node's image: " + e, e);
        }
        Libc.check(Libc.umount2(MACHINE, MNT_DETACH), "hide the machine's files from a node");
    }

    private static void lend(Path real, Path path) throws IOException {
        Path source = Path.of(MACHINE + real);
        if (!Files.exists(path)) {
            if (Files.isDirectory(source)) {
                Files.createDirectories(path);
            } else {
                Files.createDirectories(path.resolveSibling(""));
                Files.createFile(path);
            }
        }
        if (!Files.isSameFile(source, path)) {
            bind(source, path);
        }
    }

    private static void bind(Path source, Path target) {
        Libc.check(
                Libc.mount(source.toString(), target.toString(), "", Libc.MS_BIND | MS_REC, null), "mount " + target);
    }
}
