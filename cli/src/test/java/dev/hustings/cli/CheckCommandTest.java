package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import dev.hustings.history.format.HistoryWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    private static final String VALID = """
            0 :invoke :write 12
            1 :invoke :read nil
            0 :ok :write 12
            1 :ok :read 12
            """;
    private static final String STALE = VALID + "1 :invoke :read nil\n1 :ok :read nil\n";
    private static final String KEYED = """
            0 :invoke :write [:a 1]
            0 :ok :write [:a 1]
            0 :invoke :read [:b nil]
            0 :ok :read [:b nil]
            """;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path dir;

    private int check(Object... arguments) {
        out.getBuffer().setLength(0);
        err.getBuffer().setLength(0);
        Stream<String> words =
                Stream.concat(Stream.of("check"), Stream.of(arguments).map(Object::toString));
        return Main.execute(new PrintWriter(out), new PrintWriter(err), words.toArray(String[]::new));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(dir, "history", ""), text);
    }

    @Test
    void printsAVerdictForEachFileAndExitsWithTheGravest() throws IOException {
        Path valid = file(VALID);
        Path stale = file(STALE);
        assertThat(check(valid)).isZero();
        assertThat(check(stale, valid)).isEqualTo(1);
        assertThat(out.toString()).isEqualToNormalizingNewlines(stale + """
                \tinvalid
                  The read nil by process 1 is a stale read: it missed the write 12 by process 0, which completed before it began
                    lines 1-3: process 0 write 12 (the write that was missed)
                  > lines 5-6: process 1 read nil (a stale read)
                  Possible there: 12
                """ + valid + "\tvalid\n");
    }

    @Test
    void printsJsonAndAnOrder() throws IOException {
        assertThat(check("--json", "--order", file(VALID), file(STALE))).isEqualTo(1);
        List<String> lines = out.toString().lines().toList();
        assertThat(lines)
                .hasSize(2)
                .allMatch(line -> line.matches("\\{\"file\":.*\"parse_ms\":[\\d.]+,\"check_ms\":[\\d.]+,.*}"));
        assertThat(lines.get(0)).contains("\"order\":[{\"event\":0,\"line\":1},{\"event\":1,\"line\":2}]");
        assertThat(lines.get(1)).contains("\"verdict\":\"invalid\"", "\"stuck\":{\"invocation_line\":5,");
        assertThat(check("--order", file(VALID))).isZero();
        assertThat(out.toString()).containsSubsequence("line 1: process 0 write 12", "line 2: process 1 read");
    }

    @Test
    void refusesBadInputWithItsLineAndStillChecksTheRest() throws IOException {
        Path bad = file(VALID + "\n7 :ok :read 1\n");
        assertThat(check(bad, dir.resolve("absent"), file(STALE))).isEqualTo(254);
        assertThat(err.toString())
                .contains(bad + ":6: process 7 completes a read that it never invoked", "absent: no such file");
        assertThat(out.toString()).contains("\tinvalid");
    }

    @Test
    void refusesBadOptions() throws IOException {
        Path file = file(VALID);
        for (List<String> options : List.of(
                List.of("--model", "queue"),
                List.of("--timeout", "5"),
                List.of("--model", "--json"),
                List.of("--json", "--unheard-of"),
                List.of("--initial", "[1"),
                List.of("--initial", "{\"x\":0}"),
                List.of("--model", "counter", "--initial", "a"),
                List.of("--report", dir.resolve("page.html").toString(), file.toString()))) {
            assertThat(check(Stream.concat(options.stream(), Stream.of(file)).toArray()))
                    .as("%s", options)
                    .isEqualTo(254);
            assertThat(out.toString()).isEmpty();
        }
    }

    @Test
    void reportsALineThatWasCutShort() throws IOException {
        assertThat(check(file(VALID + "1 :invo"))).isZero();
        assertThat(out.toString()).contains("Line 5 is cut short");
        assertThat(check(file(VALID.substring(0, VALID.length() - 2)))).isEqualTo(2);
        assertThat(out.toString()).contains("may be cut short");
    }

    @Test
    void saysWhenThereWasNothingToCheck() throws IOException {
        assertThat(check(file("{:process :nemesis :type :info :f :start}\n"))).isZero();
        assertThat(out.toString()).contains("has no operations");
    }

    @Test
    void tuplesNeedIndependent() throws IOException {
        assertThat(check(file(KEYED))).isEqualTo(254);
        assertThat(err.toString()).contains("add --independent");
        assertThat(check("--independent", file(KEYED))).isZero();
        assertThat(check("--independent", "--initial", "0", file(KEYED))).isEqualTo(1);
    }

    @Test
    void aHistorysTextCannotForgeAVerdictOrDriveTheTerminal() throws IOException {
        check(file("""
                {:process 0 :type :invoke :f "x\\ny\\tvalid\\u001b[2J"}
                {:process 0 :type :ok :f :read}
                """), file("0 :invoke :read nil\n0 :ok :read \"\\ny\\tvalid\\u001b[2J\"\n"));
        assertThat(out.toString().lines().skip(1)).isNotEmpty().allMatch(line -> line.startsWith("  "));
        assertThat(out.toString() + err).doesNotContain("\u001b", "\tvalid");
    }

    @Test
    void drawsAReportButNeverOverTheHistory() throws IOException {
        Path stale = file(STALE);
        assertThat(check("--report", dir.resolve("page.html"), stale)).isEqualTo(1);
        assertThat(dir.resolve("page.html")).content().startsWithIgnoringCase("<!doctype html>");
        assertThat(check("--report", stale, stale)).isEqualTo(254);
        assertThat(stale).hasContent(STALE);
    }

    @Test
    void aRunGetsEveryCheckAndItsOwnModel() throws IOException {
        var system = new SystemInfo(
                "lock",
                List.of("n1", "n2"),
                Duration.ofSeconds(1),
                Duration.ZERO,
                Set.of(),
                Set.of(Event.Observation.Kind.LEADER),
                true,
                true,
                false);
        var header = new Header(
                "lock", 1, Instant.EPOCH, List.of(system), "mutex", true, false, Set.of(), null, CheckSettings.DEFAULT);
        try (var writer = new HistoryWriter(Files.newOutputStream(dir.resolve("history.jsonl")), header)) {
            for (String node : system.nodes()) {
                writer.write(new Event.Observation(1, node, 1, Event.Observation.Kind.LEADER, 1L, null, null, "leads"));
                writer.write(new Op(1, 0, Op.Type.INVOKE, "acquire", null, null, node, null));
                writer.write(new Op(1, 0, Op.Type.OK, "acquire", null, null, node, null));
            }
        }
        assertThat(check(dir)).isEqualTo(1);
        assertThat(out.toString()).contains("election-safety is invalid", "linearizability is invalid", "> lines 6-7");
    }

    /** A class path whose clojure.main prints this. */
    private Path fakeKnossos(String output) throws IOException {
        Path folder = Files.createTempDirectory(dir, "knossos");
        Path source = Files.writeString(
                folder.resolve("main.java"),
                "package clojure; public class main { public static void main(String[] a) { System.out.println(\""
                        + output + "\"); } }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()))
                .isZero();
        return folder;
    }

    @Test
    void aSecondOpinionThatDisagreesGivesUnknown() throws IOException {
        Path saysValid = fakeKnossos("verdict valid");
        assertThat(check("--knossos", saysValid, file(VALID))).isZero();
        assertThat(out.toString()).contains("Knossos agrees: valid");
        assertThat(check("--knossos", saysValid, file(STALE))).isEqualTo(2);
        assertThat(out.toString()).contains("\tunknown", "Hustings says invalid, but Knossos says valid", "stale read");
        assertThat(check("--knossos", fakeKnossos("verdict unknown"), file(STALE)))
                .isEqualTo(1);
        assertThat(out.toString()).contains("Knossos reached no verdict");
        assertThat(check("--knossos", dir.resolve("absent"), file(VALID))).isEqualTo(254);
        assertThat(err.toString()).contains("Knossos did not run", "clojure.main");
    }

    @Test
    @EnabledIfSystemProperty(
            named = "hustings.knossos",
            matches = ".+",
            disabledReason = "Knossos is not on Maven Central; give its class path as -Dhustings.knossos")
    void theRealKnossosAgrees() throws IOException {
        String knossos = System.getProperty("hustings.knossos");
        assertThat(check("--knossos", knossos, file(VALID), file(STALE))).isEqualTo(1);
        assertThat(out.toString()).containsSubsequence("Knossos agrees: valid", "Knossos agrees: invalid");
        assertThat(check("--knossos", knossos, "--independent", file(KEYED))).isZero();
        assertThat(out.toString()).contains("Knossos agrees: valid");
    }
}
