package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The script that {@code shrink} wrote for each planted bug fails the check that its first line names, and only with the bug. */
@Tag("slow")
class PlantedBugsTest {
    private static final Path SCRIPTS = Cli.ROOT.resolve("examples/planted");
    private static final int TRIES = 5;

    static List<String> scripts() throws IOException {
        try (Stream<Path> files = Files.list(SCRIPTS)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void failsAtLeastOnceInFiveTries(String script, @TempDir Path dir) throws IOException {
        String check = Files.readString(SCRIPTS.resolve(script)).split(" ", 4)[2];
        List<String> failed = new ArrayList<>();
        for (int i = 0; i < TRIES && !failed.contains(check); i++) {
            var folder = new RunFolder(dir.resolve("try-" + i));
            Cli.of("run", SCRIPTS.resolve(script), "--out", folder.dir());
            RunResult.read(folder.result()).checks().stream()
                    .filter(result -> result.verdict() == Verdict.INVALID)
                    .map(CheckResult::name)
                    .forEach(failed::add);
        }
        assertThat(failed).contains(check);
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void passesOnTheCorrectNode(String script, @TempDir Path dir) throws IOException {
        String correct =
                Files.readString(SCRIPTS.resolve(script)).replace("- " + script.replace(".yaml", "\n"), "- none\n");
        Cli run = Cli.run(dir.resolve("run"), correct);
        assertThat(run.code()).as(run.output()).isZero();
    }
}
