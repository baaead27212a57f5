package dev.hustings.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event;
import dev.hustings.history.format.Histories;
import dev.hustings.report.RunFolder;
import dev.hustings.report.RunResult;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Python server, run from a scenario file alone, testifies that each fault hit the nodes named and no others. */
public class WitnessTest {
    private static final List<String> NODES = List.of("n1", "n2", "n3", "n4");
    private static final String WELL = "odd [] skew 0 synced 1 unsynced 1.";

    @TempDir
    Path dir;

    private final StringBuilder script = new StringBuilder();
    /** By phase and node, the end of the last line that the node must print in it. */
    private final Map<String, Map<String, String>> expected = new TreeMap<>();

    private final Map<String, String> disks = new TreeMap<>();

    @BeforeEach
    public void copyServer() throws IOException {
        Needs.program("python3");
        try (InputStream in = WitnessTest.class.getResourceAsStream("/witness.py")) {
            Files.copy(in, dir.resolve("witness.py"));
        }
    }

    /** Each node's testimony is whom it hears, by number, and then anything unusual; "-" for a node that is silent. */
    private void after(List<String> steps, String... testimony) {
        String phase = "p" + (100 + expected.size());
        steps.forEach(step -> script.append("  - " + step + "\n"));
        phase(phase);
        Map<String, String> lines = new TreeMap<>();
        for (int i = 0; i < NODES.size(); i++) {
            String node = NODES.get(i);
            if (!testimony[i].equals("-")) {
                String[] parts = (testimony[i] + " ").split(" ", 2);
                String hears = parts[0].chars().mapToObj(c -> "n" + (char) c).collect(Collectors.joining(" "));
                String rest = parts[1].isBlank() ? disks.getOrDefault(node, WELL) : parts[1].strip();
                lines.put(node, phase + ": hears [" + hears + "] " + rest);
                script.append(
                        "  - await: { node: " + node + ", timeout: 30s, log: '\\Q" + lines.get(node) + "\\E' }\n");
            }
        }
        expected.put(phase, lines);
        script.append("  - sleep: 50ms\n");
        phase("between-" + phase);
        lines.keySet()
                .forEach(node ->
                        script.append("  - await: { node: " + node + ", timeout: 30s, log: between-" + phase + " }\n"));
        script.append("  - heal: all\n");
    }

    private void phase(String name) {
        script.append("  - exec: { node: n1, run: [sh, -c, 'echo " + name + " > \"$0\"', '${scenario.dir}/phase'] }\n");
    }

    /** Lets a subclass choose where the nodes run. Returns more keys for the system, as lines. */
    protected String prepare() {
        return "";
    }

    private RunFolder run() throws IOException {
        Path file = Files.writeString(dir.resolve("witness.yaml"), """
                system:
                  start: python3 -S ${scenario.dir}/witness.py ${node.name} ${members} ${scenario.dir}/phase
                  member: ${node.name}=${node.ip}
                  ready: { log: listening }
                """ + prepare() + "nodes: 4\nscript:\n" + script);
        var folder = new RunFolder(dir.resolve("run"));
        RunResult result = Run.of(Scenario.read(file), new RunOptions(1, folder.dir(), ""));
        assertThat(result.verdict()).as(result.headline()).isEqualTo(Verdict.VALID);
        for (String node : NODES) {
            List<String> log = Files.readAllLines(folder.log(node));
            expected.forEach((phase, lines) -> assertThat(log.stream()
                            .filter(line -> line.startsWith(phase + ":"))
                            .reduce((first, second) -> second)
                            .orElse(null))
                    .as("%s in %s", node, phase)
                    .isEqualTo(lines.get(node)));
        }
        return folder;
    }

    private static List<String> effects(RunFolder folder) {
        return Histories.read(folder.dir()).events().stream()
                .filter(Event.Effect.class::isInstance)
                .flatMap(event -> ((Event.Effect) event).counts().entrySet().stream())
                .filter(count -> count.getValue() != 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Test
    public void networkFaults() throws IOException {
        after(List.of(), "234", "134", "124", "123");
        after(List.of("isolate: n2"), "34", "", "14", "13");
        after(List.of("partition: [[n1, n2], [rest]]"), "2", "1", "4", "3");
        after(List.of("partition: [[n1, n2], [n2, n3, n4]]"), "2", "134", "24", "23");
        after(List.of("links: [[n1, n2], [n2, n3]]"), "2", "13", "2", "");
        after(List.of("cut: { from: n1, to: n2 }"), "234", "34", "124", "123");
        after(
                List.of("cut: { from: n1, to: all, to-port: 7001 }", "cut: { from: n3, to: n4, from-port: 7000 }"),
                "234",
                "134",
                "124",
                "12");
        after(
                List.of("isolate: n1", "hold: { between: [n2, n3] }", "heal: { between: [n1, n4] }"),
                "4",
                "4",
                "4",
                "123");
        after(List.of("delay: { from: n4, to: n1, by: 1m }"), "23", "134", "124", "123");
        after(
                List.of("loss: { from: n1, to: n2, rate: 0.5 }"),
                "234",
                "134 " + WELL.replace("[]", "[n1:gap]"),
                "124",
                "123");
        after(
                List.of("duplicate: { from: n2, to: n3, rate: 50% }"),
                "234",
                "134",
                "124 " + WELL.replace("[]", "[n2:twice]"),
                "123");
        after(
                List.of("reorder: { from: n3, to: n4, rate: 0.3 }"),
                "234",
                "134",
                "124",
                "123 " + WELL.replace("[]", "[n3:gap n3:late]"));
        assertThat(effects(run()))
                .contains(
                        "packets-dropped",
                        "packets-held",
                        "packets-delayed",
                        "packets-duplicated",
                        "packets-reordered");
    }

    @Test
    public void processClockAndDiskFaults() throws IOException {
        after(List.of("pause: n2"), "34", "-", "14", "13");
        after(
                List.of("clock: { node: n3, jump: -1h }"),
                "234",
                "134",
                "124 " + WELL.replace("skew 0", "skew -60"),
                "123");
        after(List.of("kill: n4"), "23", "13", "12", "-");
        disks.put("n4", "odd [] skew 0 synced 2 unsynced 2.");
        after(List.of("power-off: n3"), "24", "14", "-", "12");
        disks.put("n3", "odd [] skew 0 synced 2 unsynced 1.");
        after(List.of("stop: n2"), "34", "-", "14", "13");
        disks.put("n2", "odd [] skew 0 synced 2 unsynced 2.");
        after(
                List.of("clock: { node: n4, jump: 2h }", "restart: n4"),
                "234",
                "134",
                "124",
                "123 odd [] skew 120 synced 3 unsynced 3.");
        disks.remove("n4");
        after(List.of("wipe: n4", "start: n4"), "234", "134", "124", "123");
        disks.put("n2", "odd [] skew 0 synced 1 unsynced 3.");
        after(
                List.of("kill: n2", "truncate: { node: n2, file: 's*', bytes: 2 }", "start: n2"),
                "234",
                "134",
                "124",
                "123");
        RunFolder folder = run();
        assertThat(effects(folder)).contains("processes-signalled", "processes-skewed", "offset-ms", "bytes-discarded");
    }
}
