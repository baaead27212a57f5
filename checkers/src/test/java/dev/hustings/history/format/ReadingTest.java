package dev.hustings.history.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReadingTest {
    private static final List<Event> EXPECTED = List.of(
            new Op(0, 10, Op.Type.INVOKE, "cas", null, Arrays.asList(null, 25L), null, null),
            new Op(0, 11, Op.Type.INVOKE, "read", null, null, null, null),
            new Op(0, 11, Op.Type.OK, "read", null, 25L, null, null));

    private static final String EDN = """
            {:process 10, :type :invoke, :f :cas, :value [nil 25]}
            {:process 11, :type :invoke, :f :read, :value nil}
            {:process 11, :type :ok, :f :read, :value 25}
            """;
    private static final String JSON_LINES = """
            {"process":10,"type":"invoke","f":"cas","value":[null,25]}
            {"process":11,"type":"invoke","f":"read","value":null}
            {"process":11,"type":"ok","f":"read","value":25}
            """;
    private static final String TEXT = "10\t:invoke\t:cas\t[nil 25]\n11  :invoke :read  nil\n11\t:ok\t:read\t25\n";

    static Stream<String> oneEntryALine() {
        return Stream.of(
                EDN,
                JSON_LINES,
                TEXT,
                "[" + EDN.strip() + "]\n",
                "[" + JSON_LINES.strip().replace("\n", ",\n") + "]\n",
                EDN.replace("{", "#jepsen.history.Op{"),
                TEXT.replaceAll("(?m)^", "INFO  jepsen.util - "));
    }

    static Stream<String> spellings() {
        return Stream.concat(oneEntryALine(), Stream.of("""
                ; a comment
                ({:value (nil 25N) :f :cas
                  :type :invoke :process 10 #_ :ignored #_ 1 :extra {:a #{1 2}, :b \\c, :c 1/2, :d -1.5e3}}
                 #_ {:process 9}
                 {:process 11 :type :invoke :f :read :at #inst "2027-01-01" :by #object[java.lang.Object 0x1f "x"]}
                 {:process 11 :type :ok :f :read :value +25})
                """, """
                INFO [2027-01-01 12:00:00,000] main - jepsen.core Running test
                INFO [2027-01-01 12:00:00,001] jepsen worker 0 - jepsen.util 10\t:invoke\t:cas\t[nil 25]
                WARN something else
                \tat some.Frame(Frame.java:1)
                2027-01-01 12:00:00,002{GMT}\tINFO\t[jepsen worker 1] jepsen.util: 11\t:invoke\t:read\tnil
                INFO [2027-01-01 12:00:00,003] jepsen worker 1 - jepsen.print 11\t:ok\t:read\t25
                """));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingGivesTheSameEventsHoweverItIsSaved(String text) {
        for (String saved : List.of(
                text,
                text.strip(),
                "\ufeff" + text,
                text.replace("\n", "\r\n"),
                text.replace("\n", "\r"),
                "\n" + text.replace("\n", " \n\n"))) {
            HistoryFile file = Samples.load(saved);
            assertThat(file.history().events()).as(saved).isEqualTo(EXPECTED);
            assertThat(file.cutLine()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("oneEntryALine")
    void aCutAnywhereInTheLastLineNeverChangesAnEventUnnoticed(String text) {
        int lastLine = text.lastIndexOf('\n', text.length() - 2) + 1;
        for (int length = lastLine + 1; length < text.length(); length++) {
            HistoryFile file = Samples.load(text.substring(0, length));
            List<Event> events = file.history().events();
            assertThat(events).startsWith(EXPECTED.get(0), EXPECTED.get(1));
            if (events.size() == 2) {
                assertThat(file.cutLine()).as(text.substring(0, length)).hasValue(3);
            } else if (!events.equals(EXPECTED)) {
                assertThat(file.mayEndMidValue()).as(text.substring(0, length)).isTrue();
            }
        }
    }

    @Test
    void aRunsHistoryMayBeCutAtAnyByteAfterItsHeader() {
        List<Event> events = Samples.invocations(new Random(3), 12);
        events.addAll(0, Samples.EVERY_KIND.subList(0, 1));
        byte[] bytes = Samples.jsonLines(new History(Samples.HEADER, events));
        int lines = 0;
        for (int length = 1; length < bytes.length; length++) {
            lines += bytes[length] == '\n' ? 1 : 0;
            if (lines > 0) {
                HistoryFile file = Samples.load(Arrays.copyOf(bytes, length));
                assertThat(file.history().events()).isEqualTo(events.subList(0, lines - 1));
                assertThat(file.cutLine().isPresent()).isEqualTo(bytes[length] != '\n' && bytes[length - 1] != '\n');
            }
        }
    }

    static Stream<Arguments> malformed() {
        return Stream.of(
                arguments("", "h: the file is empty"),
                arguments("hello\n", "h:1: expected an operation as EDN, as JSON or as PROCESS"),
                arguments(EDN.replace("nil}", "nil"), "h:2: a map is never closed"),
                arguments(EDN.replace("nil}", "\"nil}"), "h:2: a string is never closed"),
                arguments(EDN.replace(":ok", ":okay"), "h:3: the field type must be invoke, ok, fail or info"),
                arguments(EDN.replace(":ok", ":okay").replace('\n', '\r'), "h:3: the field type"),
                arguments(EDN.replace(":ok", ":okay").replace("\n", "\r\n"), "h:3: the field type"),
                arguments(EDN.replace(":process 11, :type :ok", ":type :ok"), "h:3: the field process is missing"),
                arguments(EDN.replace("25}", "25 :value 3}"), "h:3: the field value appears twice"),
                arguments(EDN.replace("25}", "2x5}"), "h:3: \"2x5\" is not a number"),
                arguments(EDN.replace("nil}", "[".repeat(100_000)), "h:2: values nest more than 200 deep"),
                arguments(EDN.replace("nil}", "#_".repeat(100_000)), "h:2: values nest more than 200 deep"),
                arguments(EDN.replace("nil}", "9".repeat(100_000) + "}"), "h:2: a number is longer than"),
                arguments(EDN + "oops\n", "h:4: expected an operation as a map"),
                arguments(EDN + "oops", "h:4: expected an operation as a map"),
                arguments(JSON_LINES.replace("null}", "nil}"), "h:2: malformed JSON"),
                arguments(JSON_LINES.replace("null}", "[".repeat(100_000)), "h:2: malformed JSON"),
                arguments(JSON_LINES + "7\n", "h:4: expected a JSON object"),
                arguments(TEXT.replace("11  :", "oops :"), "h:2: expected an operation"),
                arguments(TEXT.replace("nil\n", "\n"), "h:2: the operation has no value"),
                arguments("{\"format\":2}\n", "h:1: this history has format 2"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("malformed")
    void aMalformedFileIsRefusedWithItsLineAndCause(String text, String message) {
        assertThatThrownBy(() -> Samples.load(text))
                .isInstanceOf(BadHistoryException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void otherEncodingsAreRefused() {
        assertThatThrownBy(() -> Samples.load(EDN.getBytes(StandardCharsets.UTF_16)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> Samples.load(EDN.replace("25}", "\"é\"}").getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("h:3: this is not UTF-8");
    }

    /** {@code -Dhustings.cases=N} fuzzes for longer. */
    @Test
    void damagedFilesAreReadOrRefusedAndNothingElse() {
        List<byte[]> seeds = Stream.concat(
                        spellings().map(text -> text.getBytes(StandardCharsets.UTF_8)),
                        Stream.of(Samples.jsonLines(new History(Samples.HEADER, Samples.EVERY_KIND))))
                .toList();
        byte[] telling = "{}[]()\"\\#_:;,' \n\r\t0-9.eNMu/\0".getBytes(StandardCharsets.UTF_8);
        int cases = 3 * Integer.getInteger("hustings.cases", 3_000);
        int refused = 0;
        var random = new Random(4);
        for (int i = 0; i < cases; i++) {
            byte[] bytes = seeds.get(i % seeds.size()).clone();
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(bytes.length);
                int from = random.nextInt(bytes.length);
                switch (random.nextInt(6)) {
                    case 0 -> bytes[at] = (byte) random.nextInt();
                    case 1 -> bytes = Arrays.copyOf(bytes, at + 1);
                    case 2 -> System.arraycopy(bytes, from, bytes, at, Math.min(12, bytes.length - Math.max(at, from)));
                    default -> bytes[at] = telling[random.nextInt(telling.length)];
                }
            }
            try {
                Samples.load(bytes);
            } catch (BadHistoryException e) {
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("on " + new String(bytes, StandardCharsets.UTF_8), e);
            }
        }
        assertThat(refused).isBetween(cases / 10, cases * 19 / 20);
    }

    @Test
    void anErrorMayRunOverLinesButHidesNoOperation() {
        String failed = "1\t:invoke\t:read\tnil\n1\t:fail\t:read\tnil\tERROR: no\n  Hint: try again\n";
        assertThat(Samples.load(failed + TEXT).history().events()).hasSize(5);
        assertThatThrownBy(() -> Samples.load(failed + "l :invoke :read nil\n"))
                .isInstanceOf(BadHistoryException.class);
        assertThatThrownBy(() -> Samples.load(TEXT + "  Hint: try again\n")).isInstanceOf(BadHistoryException.class);
    }
}
