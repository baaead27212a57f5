package dev.hustings.sandbox.intercept;

import dev.hustings.sandbox.intercept.Program.Reading;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures the figures of docs/clocks-and-disks.md. Needs cc, go and etcd on the PATH. */
public final class InterceptionBenchmark {
    private final Path folder;

    private InterceptionBenchmark(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("hustings-benchmark");
        InterceptionBenchmark benchmark = new InterceptionBenchmark(folder);
        try {
            switch (args.length == 0 ? "" : args[0]) {
                case "clocks" -> benchmark.clocks();
                case "costs" -> benchmark.costs();
                case "etcd-overhead" -> benchmark.etcdOverhead();
                case "etcd-power" -> benchmark.etcdPower(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
                default -> System.err.println("Say clocks, costs, etcd-overhead, or etcd-power NODES LOSSES.");
            }
        } finally {
            try (Stream<Path> all = Files.walk(folder)) {
                all.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    private Interception node(boolean on) throws Exception {
        return new Interception(folder, Files.createTempDirectory(folder, "scratch"), on, on);
    }

    private void clocks() throws Exception {
        Map<String, List<String>> programs = new LinkedHashMap<>();
        programs.put("C", Program.compile("clocks.c", folder));
        programs.put("JVM", Program.javaClocks(System.getProperty("java.home")));
        programs.put("Go", Program.compile("clocks.go", folder));
        for (var entry : programs.entrySet()) {
            for (double rate : new double[] {0.5, 2}) {
                try (Interception node = node(true);
                        Program program = new Program(node, folder, entry.getValue())) {
                    program.read();
                    node.setClock(0, rate, List.of());
                    Reading first = program.read();
                    Thread.sleep(1000);
                    Reading second = program.read();
                    double seen = (double) (second.monotonic() - first.monotonic()) / (second.after() - first.after());
                    System.out.printf("%s at rate %.1f: its clock runs at %.4f;", entry.getKey(), rate, seen);
                    timers(program, entry.getKey().equals("Go"));
                }
            }
        }
    }

    private static void timers(Program program, boolean go) throws Exception {
        if (go) {
            double idle = millis(program, "sleep 400", 1);
            program.ask("tick 10");
            System.out.printf(
                    " a 400 ms sleep takes %.0f ms alone, %.0f ms beside a 10 ms ticker%n",
                    idle, millis(program, "sleep 400", 1));
        } else {
            millis(program, "wait 1", 2);
            System.out.printf(" the slowest 400 ms wait takes %.0f ms%n", millis(program, "wait 400", 2));
        }
    }

    private static double millis(Program program, String request, int linesOfAnswer) throws Exception {
        long start = System.nanoTime();
        program.tell(request);
        for (int i = 0; i < linesOfAnswer; i++) {
            program.hear();
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private void costs() throws Exception {
        List<String> clocks = Program.compile("clocks.c", folder);
        List<String> files = Program.compile("files.c", folder);
        for (boolean on : new boolean[] {false, true}) {
            try (Interception node = node(on);
                    Program reader = new Program(node, folder, clocks);
                    Program writer = new Program(node, folder, files)) {
                System.out.println(on ? "With clocks and disks:" : "With neither:");
                System.out.printf("  start of a C program: %.1f ms%n", medianStart(node, clocks, 101));
                System.out.printf(
                        "  start of a JVM: %.1f ms%n",
                        medianStart(node, Program.javaClocks(System.getProperty("java.home")), 21));
                for (String target : List.of("/dev/null", "f")) {
                    writer.ask("open " + target);
                    writer.ask("repeat 20000");
                    System.out.printf("  write to %s: %.1f µs%n", target, millis(writer, "repeat 20000", 1) / 20);
                }
                System.out.println("  clock reading: " + reader.ask("cost") + " ns");
                if (on) {
                    node.setClock(1, 2, List.of());
                    System.out.println("  skewed clock reading: " + reader.ask("cost") + " ns");
                }
            }
        }
    }

    private double medianStart(Interception node, List<String> words, int times) throws Exception {
        double[] millis = new double[times];
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            try (Program program = new Program(node, folder, words)) {
                millis[i] = (program.read().after() - start) / 1e6;
            }
        }
        Arrays.sort(millis);
        return millis[times / 2];
    }

    private void etcdOverhead() throws Exception {
        for (int round = 0; round < 7; round++) {
            boolean disks = round % 2 == 1;
            try (Etcd etcd = new Etcd(folder, 3, disks)) {
                etcd.awaitWrites(500);
                int before = etcd.acknowledged.size();
                Thread.sleep(3000);
                int rate = (etcd.acknowledged.size() - before) / 3;
                System.out.println(
                        (round == 0 ? "warm-up" : disks ? "disks on" : "disks off") + ": " + rate + " puts/s");
            }
        }
    }

    private void etcdPower(int nodes, int losses) throws Exception {
        try (Etcd etcd = new Etcd(folder, nodes, true)) {
            for (int round = 0; round < losses; round++) {
                etcd.awaitWrites(20 + round % 60);
                etcd.losePower();
            }
            System.out.printf(
                    "%d power losses of all %d nodes discarded %d bytes. Lost %d of %d acknowledged writes. Crashes: %s%n",
                    losses,
                    nodes,
                    etcd.bytesDiscarded,
                    etcd.lost().size(),
                    etcd.acknowledged.size(),
                    etcd.heard.troubles);
        }
    }
}
