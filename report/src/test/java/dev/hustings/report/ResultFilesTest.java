package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.jr.ob.JSON;

class ResultFilesTest {
    @TempDir
    Path dir;

    private static String xpath(Path file, String expression) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        expression,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(file.toFile()));
    }

    @Test
    void aRunsResultHasTheContractsKeysAndReadsBack() throws IOException {
        Story story = Stories.staleRead();
        Path file = story.write(dir).result();
        assertThat(JSON.std.mapFrom(file.toFile()))
                .containsEntry("format", 1)
                .containsEntry("verdict", "invalid")
                .containsEntry("seed", 9007199254740993L)
                .doesNotContainKey("failure");
        assertThat(RunResult.read(file)).isEqualTo(story.result());
    }

    @Test
    void aHuntsResultListsEachFailingCheckOnceAndReadsBack() throws IOException {
        HuntResult hunt = new HuntResult(
                "raft",
                1,
                Verdict.INVALID,
                "found",
                900,
                List.of(
                        new HuntResult.Run("a", 1, Verdict.VALID, null, "fine", 1),
                        new HuntResult.Run("b", 2, Verdict.UNKNOWN, "progress", "unsure", 2),
                        new HuntResult.Run("c", 3, Verdict.INVALID, "progress", "stuck", 3)));
        Path file = dir.resolve("result.json");
        hunt.write(file);
        assertThat(HuntResult.read(file)).isEqualTo(hunt);
        assertThat(JSON.std.mapFrom(file.toFile()).get("checks"))
                .hasToString("[{name=progress, verdict=invalid, summary=stuck, evidence=[]}]");
        assertThatThrownBy(() -> RunResult.read(file)).hasMessageContaining("it sums up a hunt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                        | is not a result
            []                        | not a JSON object
            {"format": 2}             | needs a later release
            {"format": 1, "name": 5}  | "name" should be a string
            """)
    void aBadResultIsRefusedWithItsCause(String content, String cause) throws IOException {
        Path file = Files.writeString(dir.resolve("result.json"), content);
        assertThatThrownBy(() -> RunResult.read(file))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void aDamagedResultIsReadOrRefusedAndNothingElse() throws IOException {
        Path file = dir.resolve("result.json");
        Stories.staleRead().result().write(file);
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = whole[random.nextInt(whole.length)];
            damaged[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
            Files.write(file, damaged);
            try {
                assertThat(RunResult.read(file).name()).isNotNull();
            } catch (IOException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void junitHasACaseForEachCheck() throws Exception {
        Path file = Stories.staleRead()
                .check("coverage", Verdict.UNKNOWN, "No pause took effect")
                .check("rejoin", Verdict.VALID, "All came back")
                .write(dir)
                .junit();
        assertThat(xpath(
                        file,
                        "concat(count(//testcase), /*/@tests, /*/@failures, /*/@errors, /*/@skipped, ' ', /*/@time)"))
                .isEqualTo("44111 20.000");
        assertThat(xpath(file, "//testcase[@name='linearizability']/failure"))
                .contains(
                        "9.600 s to 9.630 s: n1 answered read 3", "Possible states: 4, 9", "To repeat it: ./hustings");
        assertThat(xpath(file, "//testcase[@name='coverage']/error/@message")).isEqualTo("No pause took effect");
    }

    @Test
    void aHarnessFailureIsAnErrorThoughEveryCheckPassed() throws Exception {
        RunResult result =
                new RunResult("raft", 1, List.of(new CheckResult("rejoin", Verdict.VALID, "fine")), "", "no disk");
        RunFolder folder = new RunFolder(dir);
        Reports.write(folder, Stories.valid().history(), result);
        assertThat(RunResult.read(folder.result()).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(xpath(folder.junit(), "//testcase[@name='harness']/error/@message"))
                .contains("no disk");
    }

    @Test
    void markdownGivesTheVerdictTheEvidenceAndTheCommand() {
        assertThat(Reports.markdown(Stories.twoLeaders().result()))
                .startsWith("### raft: invalid\n\nn2 and n4 both led term 7\n")
                .contains(
                        "| **invalid** | n2 and n4 both led term 7 |",
                        "became leader at term 7",
                        "\n    ./hustings run");
    }

    @Test
    void hostileTextStaysTextInEveryFile() throws Exception {
        Story story = Stories.hostile();
        RunFolder folder = story.write(dir);
        String shown = Text.forTerminal(Stories.HOSTILE);
        assertThat(shown).contains("\\x00\\x1b[2J\\x0d\\u202e\\ud800\\uffff");
        assertThat(xpath(folder.junit(), "//failure")).startsWith(shown);
        assertThat(RunResult.read(folder.result()).name())
                .isEqualTo(new String(Stories.HOSTILE.getBytes(UTF_8), UTF_8));

        List<String> prose = Reports.markdown(story.result())
                .lines()
                .filter(line -> !line.startsWith("    "))
                .toList();
        assertThat(prose).filteredOn(line -> line.startsWith("#")).hasSize(1);
        assertThat(prose)
                .allSatisfy(
                        line -> assertThat(line.replaceAll("\\\\.", "")).doesNotContainPattern("[<>`&\\[\\p{Cntrl}]"));
        assertThat(prose)
                .filteredOn(line -> line.startsWith("|"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(row.replaceAll("\\\\.|[^|]", "")).isEqualTo("||||"));
    }
}
