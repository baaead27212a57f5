package dev.hustings.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Programs that a test needs. Without one it is skipped, except in CI, where it fails. */
public final class Tools {
    private Tools() {}

    /** The program is a path, or a name on the PATH. */
    public static void require(String program) {
        boolean found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(dir -> Files.isExecutable(Path.of(dir).resolve(program)));
        if (Boolean.getBoolean("hustings.requireTools")) {
            assertThat(found).as("%s is installed", program).isTrue();
        }
        assumeTrue(found, program + " is not installed");
    }
}
