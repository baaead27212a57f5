package dev.hustings.sandbox;

import static dev.hustings.sandbox.Rig.rule;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.Rig.Arrival;
import dev.hustings.sandbox.linux.Proc;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of docs/sandbox.md. It runs only when named: {@code -Dtest=SandboxBenchmark}. */
class SandboxBenchmark {
    private static final String ROUND_TRIPS = "10000";

    // Two hosts on a kernel bridge, made inside the sandbox. The arguments run a probe.
    private static final String BRIDGE = """
            set -e
            ip netns add hub; ip -n hub link add br0 up type bridge
            for i in 1 2; do
              ip netns add h$i; ip -n hub link add v$i up master br0 type veth peer name eth0 netns h$i
              ip -n h$i address add 192.0.2.$i/24 dev eth0; ip -n h$i link set eth0 up
            done
            ip netns exec h1 "$@" | { read ready; ip netns exec h2 "$@" 192.0.2.1 %s; kill -9 $$; }
            """.formatted(ROUND_TRIPS);

    private final BlockingQueue<Long> printedAt = new LinkedBlockingQueue<>();
    private Rig rig;

    @Test
    void measure(@TempDir Path root) throws Exception {
        opening(root);
        Heard heard = new Heard() {
            @Override
            public void line(long time, String node, int incarnation, byte[] line) {
                String text = new String(line, UTF_8);
                if (text.startsWith("time ")) {
                    printedAt.add(Long.parseLong(text.split(" ", -1)[1]));
                }
                super.line(time, node, incarnation, line);
            }
        };
        try (Rig opened = new Rig(root, heard)) {
            rig = opened;
            restarts();
            rig.startProbes(Rig.NODES);
            lineToFault();
            delay();
            loss();
            roundTrip();
            idle();
            for (int i = 0; i < 3; i++) {
                relay();
            }
        }
    }

    private static double medianMillis(Stream<Long> nanos) {
        List<Long> sorted = nanos.sorted().toList();
        return sorted.get(sorted.size() / 2) / 1e6;
    }

    private static long nanosOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return System.nanoTime() - start;
    }

    private static void opening(Path root) throws IOException {
        List<Long> opens = new ArrayList<>();
        List<Long> closes = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            long start = System.nanoTime();
            Rig fresh = new Rig(root);
            opens.add(System.nanoTime() - start);
            closes.add(nanosOf(fresh::close));
        }
        System.out.printf(
                "open 3 nodes: %.0f ms; close: %.0f ms%n", medianMillis(opens.stream()), medianMillis(closes.stream()));
    }

    private void restarts() {
        List<Long> starts = new ArrayList<>();
        List<Long> pauses = new ArrayList<>();
        List<Long> kills = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            starts.add(nanosOf(() -> rig.start("n1", Rig.command(List.of("sleep", "100")))));
            pauses.add(nanosOf(() -> rig.sandbox.pause("n1")));
            kills.add(nanosOf(() -> rig.sandbox.kill("n1")));
        }
        System.out.printf(
                "start: %.1f ms; pause: %.1f ms; kill: %.1f ms%n",
                medianMillis(starts.stream()), medianMillis(pauses.stream()), medianMillis(kills.stream()));
    }

    private void lineToFault() throws Exception {
        List<Long> calls = new ArrayList<>();
        List<Long> totals = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            rig.order("n1", "time");
            long printed = printedAt.take();
            calls.add(nanosOf(() -> rig.sandbox.setNetwork(List.of(rule(1, "n1", "n2", new PacketRule.Drop(1))))));
            totals.add(System.nanoTime() - printed);
            rig.sandbox.setNetwork(List.of());
        }
        System.out.printf(
                "setNetwork: %.2f ms; from a log line to a cut in force: %.2f ms%n",
                medianMillis(calls.stream()), medianMillis(totals.stream()));
    }

    private void delay() throws IOException {
        for (int millis : new int[] {5, 20, 100}) {
            PacketRule.Delay delay = new PacketRule.Delay(Duration.ofMillis(millis), Duration.ZERO);
            rig.sandbox.setNetwork(List.of(rule(2, "n1", "n2", delay)));
            List<Arrival> arrivals = rig.awaitArrivals("n2", rig.send("n1", "n2", Probe.UDP, 200, 16, 2000), 200);
            System.out.printf(
                    "delay of %d ms: %.2f ms%n",
                    millis, medianMillis(arrivals.stream().map(Arrival::nanos)));
        }
    }

    private void loss() throws IOException {
        for (int percent : new int[] {5, 30}) {
            rig.sandbox.setNetwork(List.of(rule(3, "n1", "n2", new PacketRule.Drop(percent / 100.0))));
            int tag = rig.send("n1", "n2", Probe.UDP, 5000, 16, 50);
            rig.healAndFlush("n1", "n2");
            System.out.printf(
                    "loss of %d%%: %.1f%%%n",
                    percent, 100 - rig.arrivals("n2", tag).size() / 50.0);
        }
    }

    private void roundTrip() {
        List<String> ping = new ArrayList<>(Rig.probe());
        ping.addAll(List.of("n2", ROUND_TRIPS));
        List<String> bridge = new ArrayList<>(List.of("sh", "-c", "mount -t tmpfs tmpfs /run/netns\n" + BRIDGE, "sh"));
        bridge.addAll(Rig.probe());
        rig.sandbox.exec("n1", Rig.shell("mkdir /run/netns"), Rig.PATIENCE);
        for (int i = 0; i < 3; i++) {
            double switched = printedMicros(ping);
            double bridged = printedMicros(bridge);
            System.out.printf(
                    "round trip: %.0f us; on a bridge: %.0f us; %.1f times%n", switched, bridged, switched / bridged);
        }
    }

    private double printedMicros(List<String> words) {
        String output = rig.sandbox.exec("n1", Rig.command(words), Rig.PATIENCE).output();
        return Long.parseLong(output.strip()) / 1e3;
    }

    private static void idle() throws InterruptedException {
        Thread.sleep(1000);
        long switchNanos = -agentCpuNanos("switch");
        long allNanos = -agentCpuNanos("");
        Thread.sleep(3000);
        switchNanos += agentCpuNanos("switch");
        allNanos += agentCpuNanos("");
        System.out.printf(
                "idle for 3 s: switch %d ns of CPU; whole agent %.1f%% of a core%n", switchNanos, allNanos / 3e7);
    }

    private static long agentCpuNanos(String threadPrefix) {
        long agent = ProcessHandle.current()
                .children()
                .flatMap(ProcessHandle::children)
                .findFirst()
                .orElseThrow()
                .pid();
        return Proc.ids(agent + "/task").stream()
                .map(thread -> agent + "/task/" + thread)
                .filter(task -> Proc.read(task + "/comm").startsWith(threadPrefix))
                .mapToLong(task -> Long.parseLong(Proc.read(task + "/schedstat").split(" ", -1)[0]))
                .sum();
    }

    private void relay() throws Exception {
        long end = System.nanoTime() + Duration.ofSeconds(3).toNanos();
        Callable<Long> client = () -> {
            try (Socket socket = rig.connect("n1", Probe.ECHO)) {
                socket.setSoTimeout(0);
                byte[] request = new byte[64];
                long count = 0;
                for (; System.nanoTime() < end; count++) {
                    socket.getOutputStream().write(request);
                    socket.getInputStream().readNBytes(request, 0, request.length);
                }
                return count;
            }
        };
        ExecutorService pool = Executors.newCachedThreadPool();
        long total = 0;
        long cpuNanos = -agentCpuNanos("");
        for (Future<Long> count : pool.invokeAll(Collections.nCopies(16, client))) {
            total += count.get();
        }
        pool.shutdown();
        cpuNanos += agentCpuNanos("");
        System.out.printf(
                "relay, 16 clients: %d requests a second, each %.0f us of the agent's CPU%n",
                total / 3, cpuNanos / 1e3 / total);
    }
}
