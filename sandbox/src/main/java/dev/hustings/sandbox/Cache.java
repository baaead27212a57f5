package dev.hustings.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Files that are made once and never change, in a folder that only this user can write. */
public final class Cache {
    private static final String ENTRY = "entry-";
    private static final int WRITABLE_BY_ANYONE = 2;
    private static final Duration KEPT_UNUSED = Duration.ofDays(14);

    private Cache() {}

    /** Writes a file or folder that does not exist yet, or leaves it missing for the next caller to try. */
    public interface Maker {
        void make(Path file) throws IOException;
    }

    static Path store(String name, byte[] content) throws IOException {
        return entry(name, content, file -> Files.write(file, content));
    }

    /** The file for this name and identity. Of the processes that find it missing, one makes it and the rest wait. */
    public static Path entry(String name, byte[] identity, Maker maker) throws IOException {
        Path root = folder();
        Path folder = root.resolve(ENTRY + fingerprint(identity));
        Path file = folder.resolve(name);
        if (Files.exists(file)) {
            Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
        } else {
            make(folder, file, maker);
            removeUnused(root);
        }
        return file;
    }

    // Each build of a program leaves entries that nothing will ask for again. A failure here harms no run.
    private static void removeUnused(Path root) {
        long limit = Instant.now().minus(KEPT_UNUSED).toEpochMilli();
        for (File folder : children(root.toFile())) {
            // Renamed first, so that one half removed is never taken for whole.
            File doomed = root.resolve(ENTRY + "old-" + System.nanoTime()).toFile();
            if (folder.getName().startsWith(ENTRY) && folder.lastModified() < limit && folder.renameTo(doomed)) {
                remove(doomed);
            }
        }
    }

    private static void remove(File file) {
        if (!Files.isSymbolicLink(file.toPath())) {
            children(file).forEach(Cache::remove);
        }
        file.delete();
    }

    private static List<File> children(File folder) {
        File[] files = folder.listFiles();
        return files == null ? List.of() : List.of(files);
    }

    // A file lock belongs to the whole process, so its threads take turns.
    private static synchronized void make(Path folder, Path file, Maker maker) throws IOException {
        Files.createDirectories(folder);
        try (FileChannel lock =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (!Files.exists(file)) {
                children(folder.toFile()).stream()
                        .filter(left -> left.getName().startsWith("draft-"))
                        .forEach(Cache::remove);
                // The child of a killed owner may still be writing its own draft.
                Path draft = folder.resolve("draft-" + ProcessHandle.current().pid());
                try {
                    maker.make(draft);
                    if (Files.exists(draft)) {
                        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                    }
                } finally {
                    remove(draft.toFile());
                }
            }
        }
    }

    // Two different checksums, because starting a cryptographic hash costs a fresh JVM tens of milliseconds.
    private static String fingerprint(byte[] identity) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        first.update(identity);
        second.update(identity);
        return Long.toHexString(first.getValue() << 32 | second.getValue());
    }

    private static Path folder() throws IOException {
        String own = System.getProperty("os.name").equals("Linux") ? "/proc/self" : System.getProperty("user.home");
        int uid = (Integer) Files.getAttribute(Path.of(own), "unix:uid");
        List<Path> choices = new ArrayList<>();
        choices.add(Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""), "hustings"));
        choices.add(Path.of(System.getenv().getOrDefault("HOME", ""), ".cache", "hustings"));
        choices.add(Path.of(System.getProperty("java.io.tmpdir"), "hustings-cache-" + uid)
                .toAbsolutePath());
        for (Path choice : choices) {
            if (choice.isAbsolute() && isOwnFolder(choice, uid)) {
                return choice;
            }
        }
        throw new IOException("no cache folder can be written. Set XDG_CACHE_HOME to a folder of your own.");
    }

    private static boolean isOwnFolder(Path folder, int uid) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            int owner = (Integer) Files.getAttribute(folder, "unix:uid", LinkOption.NOFOLLOW_LINKS);
            int mode = (Integer) Files.getAttribute(folder, "unix:mode");
            return owner == uid && (mode & WRITABLE_BY_ANYONE) == 0 && Files.isWritable(folder);
        } catch (IOException e) {
            return false;
        }
    }
}
