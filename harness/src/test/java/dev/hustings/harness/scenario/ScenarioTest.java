package dev.hustings.harness.scenario;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.FaultKind;
import dev.hustings.nemesis.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private static final String SYSTEM = """
            system:
              start: server --id ${node.name} --peers "${members}" 'two words' $${HOME} ${scenario.dir}/é
              member: ${node.index}=${node.ip}
              election-timeout: 300ms
              log:
                leader: 'leader at (?<term>\\d+)'
              client:
                port: 80
                read: GET /${key}
                write: PUT /${key}/${value}
                cas: PUT /${key}/${value}/${from}
            """;
    private static final String SCRIPT = """
            script:
              - await: leader
              - await: { event: candidate, as: c, node: n2, within: 1s }
              - await: { log: 'saved, "really" #\\d: [x]', timeout: 2s }
              - name: { a: leader, b: follower, except: c }
              - isolate: [a, b]
              - partition: [[n1, n2], [rest]]
              - partition: ring
              - links: [[n1, n2]]
              - cut: { from: n1, to: [n2, clients], from-port: 1 }
              - hold: { between: [a, [b, c]], to-port: 2 }
              - delay: { from: all, to: all, by: 50ms, jitter: 1.5ms }
              - loss: { from: n1, to: n2, rate: 0.3 }
              - duplicate: { from: n1, to: n2, rate: 30% }
              - reorder: { from: n1, to: n2, rate: 0.3 }
              - throttle: { from: n1, to: n2, bytes-per-second: 1000 }
              - flap: { between: [a, b], down: 1s, up: 2s, times: 3 }
              - clock: { node: n2, jump: -1h, strobe: 10ms }
              - clock: { node: followers, rate: 2.0 }
              - power-off: all
              - truncate: { node: n1, file: '*.wal', bytes: 3 }
              - flip-bit: { node: n1, file: a/b, offset: -1 }
              - slow-sync: { node: n1, by: 1s }
              - fail-sync: n1
              - writes: off
              - heal: { from: n1, to: n2 }
              - heal: all
              - at: 0ms
              - exec: { node: n1, run: 'ctl add ${n2.ip} "" "a, b"' }
              - write: { node: a, value: old, wait: false, timeout: 1s, expect: ok }
              - cas: { node: a, key: 7, from: 1, to: 2 }
              - read: { node: b, returns: null }
              - expect: { leader: a }
              - expect: { stood: a, votes: 2, winner: none }
            """;

    @TempDir
    Path dir;

    private Scenario read(byte[] bytes) throws IOException {
        return Scenario.read(Files.write(dir.resolve("s.yaml"), bytes));
    }

    private Scenario read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private static List<String> command(Scenario scenario, boolean first) {
        Plan plan = scenario.plan();
        SystemSpec.NodeSpec node = plan.subject().nodes().get(1);
        return new Placeholders(plan.systems(), plan.dir(), name -> name + " ${ip}", Path::of)
                .words((first ? node.first() : node.later()).words(), node.name());
    }

    @Test
    void fillsInTheDefaults() throws IOException {
        Plan plan = read(SYSTEM).plan();
        assertThat(plan.name()).isEqualTo("s");
        assertThat(plan.nodes()).containsExactly("n1", "n2", "n3", "n4", "n5");
        assertThat(plan.duration()).hasSeconds(30);
        assertThat(plan.faults()).containsExactlyInAnyOrder(FaultKind.values());
        assertThat(plan.load().workload()).isNotNull();
    }

    @Test
    void splitsTheCommandBeforeFillingIt() throws IOException {
        assertThat(command(read(SYSTEM + "nodes: 2"), true))
                .containsExactly(
                        "server", "--id", "n2", "--peers", "1=n1 ${ip},2=n2 ${ip}", "two words", "${HOME}", dir + "/é");
    }

    @Test
    void laysAScenarioOverASystemFileAndOverridesOverBoth() throws IOException {
        Files.createDirectory(dir.resolve("my systems"));
        Files.writeString(dir.resolve("my systems/db.yaml"), "start: ${system.dir}/db\nargs: -a");
        Scenario scenario = read("""
                system:
                  use: my systems/db.yaml
                  args: [-b]
                  overrides: { first-start: { args: -new }, n2: { args: -c }, n3: { args: -d } }
                """);
        assertThat(command(scenario, false)).containsExactly(dir + "/my systems/db", "-a", "-b", "-c");
        assertThat(command(scenario, true)).endsWith("-c", "-new");
    }

    @Test
    void writesEveryStepSoThatItReadsTheSameFromAnyFolder() throws IOException {
        Scenario scenario = read(SYSTEM + SCRIPT);
        List<Step> script = scenario.plan().script();
        Path copy = Files.createDirectory(dir.resolve("elsewhere")).resolve("replay.yaml");
        Files.writeString(copy, scenario.toYaml("a\nb: c", script, List.of("x\ny: z")));
        assertThat(Scenario.read(copy).plan().script()).isEqualTo(script).hasSize(33);
        assertThat(command(Scenario.read(copy), true)).isEqualTo(command(scenario, true));
        assertThat(scenario.script(script).plan().script()).isEqualTo(script);
    }

    @Test
    void aCopyFindsItsFilesInAnotherCheckout() throws IOException {
        Path checkout = dir.resolve("one");
        Files.createDirectories(checkout.resolve(".git"));
        Path file = Files.createDirectory(checkout.resolve("tests")).resolve("s.yaml");
        Scenario scenario = Scenario.read(Files.writeString(file, SYSTEM));
        Files.writeString(checkout.resolve("replay.yaml"), scenario.toYaml("", List.of(), List.of()));
        Path moved = Files.move(checkout, dir.resolve("two"));
        assertThat(Scenario.read(moved.resolve("replay.yaml")).plan().dir()).isEqualTo(moved.resolve("tests"));
    }

    @Test
    void readsAFileAsPeopleSaveIt() throws IOException {
        String clean = SYSTEM + SCRIPT;
        Scenario expected = read(clean);
        for (byte[] saved : List.of(
                ("\ufeff" + clean.replace("\n", "\r\n")).getBytes(UTF_8),
                clean.getBytes(UTF_16),
                clean.replace("server --id", "server\u00a0--id").getBytes(UTF_8),
                ("---\n# note\n\n" + clean.replace("\n", "  \n\n").replace("50ms", "0.05 s") + "...\n")
                        .getBytes(UTF_8))) {
            assertThat(read(saved).plan().script()).isEqualTo(expected.plan().script());
            assertThat(command(read(saved), true)).isEqualTo(command(expected, true));
        }
        assertThatThrownBy(() -> read(clean.getBytes(ISO_8859_1))).hasMessageContaining("save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    nodez: 3                                  | s.yaml:12: unknown key 'nodez'; did you mean 'nodes'?
                    nodes: 0                                  | s.yaml:12: nodes: expected a whole number from 1 to 64
                    duration: 30                              | expected a duration with its unit
                    faults: [kil]                             | unknown fault 'kil'; did you mean 'kill'?
                    system: x                                 | s.yaml:12: 'system' is given twice, first on line 1
                    script: [{kill: n6}]                      | unknown node 'n6'; did you mean 'n1'?
                    script: [{isolat: n1}]                    | unknown step 'isolat'; did you mean 'isolate'?
                    script: [{kill: a}, {name: {a: leader}}]  | unknown node 'a'
                    script: [{kill: n1, sleep: 1s}]           | a step is one key and its value
                    script: [{loss: {from: n1, to: n2}}]      | 'rate' is missing
                    script: [{truncate: {node: n1, file: ../x, bytes: 1}}] | must be a path inside the node's folder
                    script: [{exec: {node: n1, run: '${node.ipp}'}}]       | unknown placeholder 'node.ipp'; did you mean 'node.ip'?
                    script: [{exec: {node: n1, run: [a, ${node.ip}]}}]     | YAML needs placeholders quoted
                    script: [{await: {log: "\\d"}}]           | single quotes
                    checks: {elect-whithin: 1s}               | did you mean 'elect-within'?
                    format: 2                                 | a newer Hustings wrote this file
                    """)
    void refusesAMistakeWithItsPlaceAndRemedy(String line, String message) {
        assertThatThrownBy(() -> read(SYSTEM + line))
                .isInstanceOf(ScenarioException.class)
                .hasMessageContaining("s.yaml:12:")
                .hasMessageContaining(message);
    }

    @Test
    void refusesWhatIsPastItsLimits() {
        var bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x]\n");
        for (int i = 1; i < 30; i++) {
            bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(8)));
        }
        for (String text : List.of(bomb.toString(), "[".repeat(100_000), "#".repeat(17 << 20))) {
            assertThatThrownBy(() -> read(text)).hasMessageContaining("over the limit");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "500ms,500",
        "500 ms,500",
        "0.5s,500",
        ".5 S,500",
        "1m30s,90000",
        "-1h,-3600000",
        "+2 days,172800000",
        "0,0"
    })
    void readsDurations(String text, long millis) {
        Duration duration = Duration.ofMillis(millis);
        assertThat(Durations.parse(text)).contains(duration);
        assertThat(Durations.parse(Durations.format(duration))).contains(duration);
    }

    @Test
    void answersAnyDamagedFileWithAScenarioOrAMessage() {
        String clean = SYSTEM + SCRIPT;
        String noise = "[]{}:,-#&*!|>'\"$\\\n\t 0\u0000é";
        var random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 600; i++) {
            var text = new StringBuilder(clean);
            int at = random.nextInt(clean.length() - 20);
            text.replace(
                    at,
                    at + random.nextInt(8),
                    String.valueOf(noise.charAt(random.nextInt(noise.length()))).repeat(random.nextInt(2)));
            try {
                Scenario.parse(text.toString());
            } catch (ScenarioException e) {
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError(text.toString(), e);
            }
        }
        assertThat(refused).isBetween(200, 595);
    }
}
