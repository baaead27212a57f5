package dev.hustings.harness.cluster;

import dev.hustings.harness.text.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Changes to folders that never reach outside them, whatever links they hold. */
public final class Folders {
    private Folders() {}

    /** Deletes all that a folder holds, and returns how many bytes that was. */
    public static long empty(Path dir) {
        long bytes = 0;
        try (Stream<Path> paths = Files.walk(dir)) {
            for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                bytes += Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) ? Files.size(path) : 0;
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    public static void delete(Path dir) {
        empty(dir);
        try {
            Files.delete(dir);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Resolves a name against a folder, and refuses one that leads out of it. */
    static Path inside(Path dir, String name, Place place) throws IOException {
        Path path = dir.resolve(name).normalize();
        Path parent = path.resolveSibling("");
        if (!parent.startsWith(dir)
                || (Files.exists(parent) && !parent.toRealPath().startsWith(dir.toRealPath()))) {
            throw place.error("'" + name + "' must be inside the node's folder");
        }
        return path;
    }
}
