package dev.hustings.checkers.linear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.Names;
import dev.hustings.history.format.Histories;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The test histories of Porcupine, Knossos and elle-cli, each with the verdict that its project states. */
class PublicHistoriesTest {
    @Test
    void eachGetsItsStatedVerdict() throws IOException {
        Path folder = Path.of(System.getProperty("hustings.root", "."))
                .toAbsolutePath()
                .normalize()
                .resolveSibling("shared/histories");
        Needs.that(Files.isDirectory(folder), folder + " is missing");
        List<String> rows = Files.readAllLines(folder.resolve("verdicts.tsv"));
        assertThat(rows).hasSizeGreaterThan(100);
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", 3);
            // The one multi-register history says in a comment that its registers start at 0.
            Checker checker = Checker.of(cells[1]).initial(cells[1].equals("multi-register") ? 0L : null);
            var result = checker.check(Histories.read(folder.resolve(cells[0])));
            assertThat(Names.of(result.verdict())).as(cells[0]).isEqualTo(cells[2]);
        }
    }
}
