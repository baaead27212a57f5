import dev.hustings.checkers.linear.Anomaly;
import dev.hustings.history.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Measures what is not yet in results.tsv, so that a run which was stopped can go on, and prints Markdown tables. */
public final class Benchmark {
    private static final String USAGE = """
            Usage: benchmarks/linearizability/run DATA [--fresh] [--peer NAME=COMMAND]... [--process-peer NAME=COMMAND]...
              DATA            the folder with tools/gen_history.py and histories/
              --fresh         forget the figures of earlier runs
              --peer          a checker to time on every case; see Tool.java for what it must print
              --process-peer  one to time only as a whole process""";

    /** A case on which the peer needs longer than this is compared cold. */
    private static final double HARD_MILLIS = 3_000;

    private final Tool hustings;
    private final Cases cases;
    private final Path log;
    private final Map<String, Double> known = new HashMap<>();

    private Benchmark(Tool hustings, Cases cases, Path log) throws IOException {
        this.hustings = hustings;
        this.cases = cases;
        this.log = log;
        for (String line : Files.exists(log) ? Files.readAllLines(log) : List.<String>of()) {
            int tab = line.lastIndexOf('\t');
            known.put(line.substring(0, tab), Double.valueOf(line.substring(tab + 1)));
        }
    }

    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[1]);
        Path log = work.resolve("results.tsv");
        List<Tool> peers = new ArrayList<>();
        List<Tool> processPeers = new ArrayList<>();
        boolean understood = args.length > 2 && Files.isDirectory(Path.of(args[2]));
        for (int i = 3; i < args.length && understood; i++) {
            if (args[i].equals("--fresh")) {
                Files.deleteIfExists(log);
            } else if (args[i].matches("--(process-)?peer") && i + 1 < args.length && args[i + 1].contains("=")) {
                List<Tool> list = args[i].equals("--peer") ? peers : processPeers;
                String[] parts = args[++i].split("=", 2);
                list.add(new Tool(parts[0], List.of(parts[1].split(" +"))));
            } else {
                understood = false;
            }
        }
        if (!understood) {
            System.err.println(USAGE);
            System.exit(254);
        }
        var benchmark = new Benchmark(
                new Tool("Hustings", List.of(args[0], "check")),
                new Cases(Path.of(args[2]), Files.createDirectories(work.resolve("cases"))),
                log);
        benchmark.anomalies();
        processPeers.addAll(0, peers);
        benchmark.processes(processPeers);
        for (Tool peer : peers) {
            benchmark.checks(peer);
        }
    }

    private void anomalies() throws Exception {
        head("Planted anomaly", "Check time, cold");
        for (Anomaly anomaly : Anomaly.values()) {
            String name = Names.of(anomaly).replace('-', ' ');
            row(name, time(measure(hustings, "cold", name, () -> hustings.cold(cases.planted(anomaly)))));
        }
    }

    private void processes(List<Tool> peers) throws Exception {
        List<String> head = new ArrayList<>(List.of("Whole process", "Hustings"));
        peers.forEach(peer -> head.add(peer.name()));
        head(head.toArray(String[]::new));
        for (String shape : Cases.SHAPES.subList(0, 3)) {
            Cases.Batch batch = cases.generated(shape);
            double ours = measure(hustings, "whole", shape, () -> hustings.whole(batch));
            List<String> cells = new ArrayList<>(List.of("`" + shape + "`", time(ours)));
            for (Tool peer : peers) {
                double theirs = measure(peer, "whole", shape, () -> peer.whole(batch));
                cells.add(time(theirs) + " (" + ratio(theirs, ours) + ")");
            }
            row(cells.toArray(String[]::new));
        }
    }

    private void checks(Tool peer) throws Exception {
        head("Check time", "State", "Hustings", peer.name(), "Ratio");
        for (String shape : Cases.SHAPES) {
            for (String name : List.of(shape, shape + " --corrupt")) {
                Cases.Batch batch = cases.generated(name);
                double theirs = measure(peer, "cold", name, () -> peer.cold(batch));
                if (theirs > HARD_MILLIS) {
                    double ours = measure(hustings, "cold", name, () -> hustings.cold(batch));
                    row("`" + name + "`", "cold", time(ours), time(theirs), ratio(theirs, ours));
                } else {
                    warm("`" + name + "`", List.of(batch), peer);
                }
            }
        }
        List<Cases.Batch> published = cases.published();
        int files = published.stream().mapToInt(batch -> batch.files().size()).sum();
        warm(files + " public files together", published, peer);
    }

    private void warm(String name, List<Cases.Batch> batches, Tool peer) throws Exception {
        double ours = 0;
        double theirs = 0;
        for (Cases.Batch batch : batches) {
            ours += measure(hustings, "warm", name + batch.options(), () -> hustings.warm(batch));
            theirs += measure(peer, "warm", name + batch.options(), () -> peer.warm(batch));
        }
        row(name, "warm", time(ours), time(theirs), ratio(theirs, ours));
    }

    private double measure(Tool tool, String how, String what, Callable<Double> measurement) throws Exception {
        String key = String.join("\t", tool.name(), how, what);
        if (!known.containsKey(key)) {
            known.put(key, measurement.call());
            Files.writeString(
                    log, key + "\t" + known.get(key) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        return known.get(key);
    }

    private static String time(double millis) {
        if (millis >= Tool.GAVE_UP) {
            return "no verdict";
        }
        return millis < 1000 ? rounded(millis) + " ms" : rounded(millis / 1000) + " s";
    }

    private static String ratio(double theirs, double ours) {
        return rounded(theirs / ours) + "×";
    }

    private static String rounded(double number) {
        return new BigDecimal(number, new MathContext(number < 10 ? 2 : 3)).toPlainString();
    }

    private static void head(String... cells) {
        System.out.println();
        row(cells);
        System.out.println("|---".repeat(cells.length) + "|");
    }

    private static void row(String... cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
