package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes text files whole or not at all, so that a failure halfway leaves the old one as it was. */
final class Output {
    private Output() {}

    static void write(Path file, String content) throws IOException {
        Path partial = createFolderOf(file).resolve("." + file.getFileName() + ".partial");
        try {
            // Unlike Files.writeString, this writes half a surrogate pair as '?' rather than throwing.
            Files.write(partial, content.getBytes(UTF_8));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Returns the folder's real path. */
    static Path createFolderOf(Path file) throws IOException {
        Path folder = file.toAbsolutePath().resolveSibling("");
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
    }
}
