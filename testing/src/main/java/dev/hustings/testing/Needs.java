package dev.hustings.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What a test needs of the machine. Without it the test is skipped, except in CI, where it fails. */
public final class Needs {
    private Needs() {}

    public static void that(boolean present, String otherwise) {
        if (Boolean.getBoolean("hustings.requireTools")) {
            assertTrue(present, otherwise);
        }
        assumeTrue(present, otherwise);
    }

    /** The first of these programs that is installed. Each is a path, or a name on the PATH. */
    public static Path program(String... names) {
        Optional<Path> found = Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder).resolve(name)))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), names[0] + " is not on the PATH");
        return found.orElseThrow();
    }
}
