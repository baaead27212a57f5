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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps that {@link WitnessTest} cannot see, as a Python server times them. A busy machine only adds to a time. */
class SensorTest {
    @TempDir
    Path dir;

    private RunFolder folder;

    @BeforeEach
    void copyServer() throws IOException {
        Needs.program("python3");
        try (InputStream in = SensorTest.class.getResourceAsStream("/sensor.py")) {
            Files.copy(in, dir.resolve("sensor.py"));
        }
        folder = new RunFolder(dir.resolve("run"));
    }

    private void run(String keys) throws IOException {
        Path file = Files.writeString(dir.resolve("sensor.yaml"), """
                system:
                  start: python3 -S ${scenario.dir}/sensor.py ${node.name} ${n2.ip}
                  ready: { port: 8000 }
                  election-timeout: 15s
                  client: { port: 8000, read: 'GET /${key}', write: 'PUT /${key}' }
                nodes: 2
                workload: none
                """ + keys);
        RunResult result = Run.of(Scenario.read(file), new RunOptions(1, folder.dir(), ""));
        assertThat(result.verdict()).as(result.headline()).isEqualTo(Verdict.VALID);
    }

    /** The rest of each of the node's lines that begins so. */
    private List<String> said(String node, String start) throws IOException {
        return Files.readAllLines(folder.log(node)).stream()
                .filter(line -> line.startsWith(start + " "))
                .map(line -> line.substring(start.length() + 1))
                .toList();
    }

    private List<Long> numbers(String node, String start) throws IOException {
        return said(node, start).stream().map(Long::valueOf).toList();
    }

    private long effect(String count) {
        return Histories.read(folder.dir()).events().stream()
                .mapToLong(event ->
                        event instanceof Event.Effect effect ? effect.counts().getOrDefault(count, 0L) : 0)
                .sum();
    }

    @Test
    void aThrottleAndAFlapComeOnTopOfALatencyThatNoHealRemoves() throws IOException {
        run("""
                latency: 100ms
                script:
                  - throttle: { from: n1, to: n2, bytes-per-second: 40000 }
                  - write: { node: n1, key: burst, value: 1 }
                  - await: { log: burst took }
                  - heal: all
                  - write: { node: n1, key: burst, value: 2 }
                  - await: { log: burst took }
                  - write: { node: n1, key: ping, value: 1 }
                  - await: { log: pings began }
                  - flap: { between: [n1, n2], down: 300ms, up: 700ms, times: 2 }
                  - await: { log: pings came back }
                """);
        assertThat(numbers("n2", "burst took"))
                .satisfiesExactly(
                        throttled -> assertThat(throttled).isGreaterThanOrEqualTo(575),
                        healed -> assertThat(healed).isGreaterThanOrEqualTo(100));
        assertThat(said("n2", "pings")).containsExactly("began", "came back", "came back");
    }

    @Test
    void clientsAreCutOffOrHeldWhileTheScriptGoesOn() throws IOException {
        run("""
                script:
                  - cut: { from: clients, to: n1 }
                  - write: { node: n1, key: cut, value: 1, timeout: 200ms, expect: not-ok }
                  - write: { node: n2, key: spared, value: 1, expect: ok }
                  - hold: { from: clients, to: n2 }
                  - at: 0ms
                  - write: { node: n2, key: held, value: 1, wait: false, expect: ok }
                  - at: 400ms
                  - heal: { from: clients, to: n2 }
                  - await: { log: asked held }
                """);
        // TCP may deliver it after the final heal, which is why its outcome is unknown.
        long healed = numbers("n2", "asked held at").get(0);
        assertThat(numbers("n1", "asked cut at")).allMatch(time -> time >= healed);
        assertThat(numbers("n2", "asked held at").get(0)
                        - numbers("n2", "asked spared at").get(0))
                .isGreaterThanOrEqualTo(400);
        assertThat(effect("packets-dropped")).isPositive();
        assertThat(effect("packets-held")).isPositive();
    }

    @Test
    void aClockStrobesAndADiskSlowsFailsAndFlipsABit() throws IOException {
        run("""
                script:
                  - write: { node: n1, key: sync, value: 1 }
                  - flip-bit: { node: n1, file: data, offset: -2 }
                  - write: { node: n1, key: show, value: 1 }
                  - slow-sync: { node: n1, by: 300ms }
                  - fail-sync: n2
                  - write: { node: n1, key: sync, value: 2 }
                  - write: { node: n2, key: sync, value: 3 }
                  - heal: all
                  - write: { node: n2, key: sync, value: 4 }
                  - clock: { node: n1, jump: 1h, strobe: 30ms }
                  - repeat: { times: 4, steps: [await: { log: clock stepped }] }
                """);
        assertThat(said("n1", "bits set")).containsExactly("[0, 0, 1, 0]");
        assertThat(numbers("n1", "sync took")).hasSize(2).last().matches(millis -> millis >= 300);
        assertThat(said("n2", "sync"))
                .satisfiesExactly(
                        failed -> assertThat(failed).isEqualTo("failed with EIO"),
                        healed -> assertThat(healed).startsWith("took"));
        assertThat(numbers("n1", "clock stepped")).startsWith(1L, -1L, 1L, -1L);
        assertThat(numbers("n2", "clock stepped")).isEmpty();
        assertThat(effect("syncs-affected")).isEqualTo(2);
        assertThat(effect("bits-flipped")).isOne();
    }
}
