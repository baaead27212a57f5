package dev.hustings.harness;

import dev.hustings.harness.text.ScenarioException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Where runs are kept: {@code ROOT/NAME/TIMESTAMP}, with {@code latest} links as in Jepsen. */
public final class Store {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss.SSS'Z'").withZone(ZoneOffset.UTC);
    private static final String LATEST = "latest";

    private Store() {}

    /** A seed that is short enough to type. */
    public static long randomSeed() {
        return ThreadLocalRandom.current().nextLong(1, 1_000_000_000);
    }

    /** Makes a new, empty folder for a run or a hunt. Whatever the name says, it is inside the root. */
    public static Path next(Path root, String name) {
        String safe = name.replaceAll("[^\\p{L}\\p{N}._-]+", "-").replaceFirst("^[.-]+", "");
        safe = safe.substring(0, Math.min(safe.length(), 60));
        Path parent = root.resolve(safe.isEmpty() || safe.equals(LATEST) ? "run" : safe);
        try {
            Files.createDirectories(parent);
            for (Instant time = Instant.now(); ; time = time.plusMillis(1)) {
                try {
                    Path dir = Files.createDirectory(parent.resolve(STAMP.format(time)));
                    link(parent, dir);
                    link(root, dir);
                    return dir;
                } catch (FileAlreadyExistsException e) {
                    // Another run began in the same millisecond.
                }
            }
        } catch (IOException e) {
            throw new ScenarioException("cannot make a folder in " + root + ": " + e, e);
        }
    }

    private static void link(Path in, Path dir) throws IOException {
        Path latest = in.resolve(LATEST);
        if (Files.isSymbolicLink(latest) || !Files.exists(latest, LinkOption.NOFOLLOW_LINKS)) {
            Path fresh = Files.createSymbolicLink(dir.resolve(LATEST), in.relativize(dir));
            Files.move(fresh, latest, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Makes the folder, refuses one that has content, and returns its real path. */
    public static Path claim(Path dir) {
        try {
            if (!Files.isDirectory(dir)) {
                Files.createDirectories(dir);
            }
            try (Stream<Path> content = Files.list(dir)) {
                if (content.findAny().isPresent()) {
                    throw new ScenarioException(dir + " is not empty, and is never overwritten; name another folder");
                }
            }
            return dir.toRealPath();
        } catch (IOException e) {
            throw new ScenarioException("cannot use " + dir + " as a folder: " + e, e);
        }
    }
}
