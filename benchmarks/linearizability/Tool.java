import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A checker that is run as {@code COMMAND --json [--model M] [--independent] FILE...}, and for each file prints a line
 * of JSON with {@code verdict} and {@code check_ms}. Times are in milliseconds.
 */
record Tool(String name, List<String> command) {
    /** What a run is counted as if it reaches this time or the cap on memory, or answers unknown. */
    static final double GAVE_UP = 20_000;

    private static final long MAX_RESIDENT_KIB = 6L << 20;
    private static final double WARM_MILLIS = 2_500;
    private static final int FEWEST_ROUNDS = 4;
    private static final int MOST_FILES = 8_000;
    private static final Pattern VERDICT = Pattern.compile("\"verdict\": *\"(\\w+)\"");
    private static final Pattern CHECK_MS = Pattern.compile("\"check_ms\": *([\\d.eE+-]+)");

    /** The check time of each round that was finished, and the time until the process ended. */
    private record Run(List<Double> rounds, double wall) {}

    /** The check time in a fresh process. */
    double cold(Cases.Batch batch) throws IOException, InterruptedException {
        return fresh(batch, false);
    }

    /** From the start of a process to its end. */
    double whole(Cases.Batch batch) throws IOException, InterruptedException {
        return fresh(batch, true);
    }

    /** The median of five runs, or of as many as begin within three seconds. */
    private double fresh(Cases.Batch batch, boolean whole) throws IOException, InterruptedException {
        List<Double> times = new ArrayList<>();
        for (long start = System.nanoTime(); times.size() < 5 && millisSince(start) < 3_000; ) {
            Run run = run(batch, 1);
            if (run.rounds.isEmpty()) {
                return GAVE_UP;
            }
            times.add(whole ? run.wall : run.rounds.get(0));
        }
        return median(times);
    }

    /** The median check time over the later half of the rounds that one process makes. */
    double warm(Cases.Batch batch) throws IOException, InterruptedException {
        List<Double> rounds = run(batch, MOST_FILES / batch.files().size()).rounds;
        return rounds.isEmpty() ? GAVE_UP : median(rounds.subList(rounds.size() / 2, rounds.size()));
    }

    private Run run(Cases.Batch batch, int rounds) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(command);
        words.add("--json");
        words.addAll(batch.options());
        for (int round = 0; round < rounds; round++) {
            batch.files().forEach(file -> words.add(file.getFileName().toString()));
        }
        var builder = new ProcessBuilder(words)
                .directory(batch.files().get(0).getParent().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("HUSTINGS_JAVA_OPTS", "-Xmx512m");
        long start = System.nanoTime();
        Process process = builder.start();
        var guard = new Guard(process, start);
        guard.start();
        try (BufferedReader out = process.inputReader()) {
            List<Double> times = new ArrayList<>();
            while (times.size() < rounds && (times.size() < FEWEST_ROUNDS || millisSince(start) < WARM_MILLIS)) {
                double time = round(batch, out, guard);
                if (time == GAVE_UP) {
                    break;
                }
                times.add(time);
            }
            if (rounds == 1) {
                process.waitFor();
            }
            return new Run(times, millisSince(start));
        } finally {
            process.toHandle().destroyForcibly();
            guard.join();
        }
    }

    private double round(Cases.Batch batch, BufferedReader out, Guard guard) throws IOException {
        double sum = 0;
        for (int i = 0; i < batch.files().size(); i++) {
            String line = String.valueOf(out.readLine());
            Matcher verdict = VERDICT.matcher(line);
            Matcher time = CHECK_MS.matcher(line);
            boolean answered = verdict.find() && time.find();
            if (answered ? verdict.group(1).equals("unknown") : guard.fired) {
                return GAVE_UP;
            }
            if (!answered || !verdict.group(1).equals(batch.verdicts().get(i))) {
                throw new IOException(name + " should find " + batch.files().get(i) + " "
                        + batch.verdicts().get(i) + ", but printed " + line);
            }
            sum += Double.parseDouble(time.group(1));
        }
        return sum;
    }

    /** Ends a process that passes the caps on time and memory. A wrapper script must {@code exec} its checker. */
    private static final class Guard extends Thread {
        private final Process process;
        private final long start;
        private volatile boolean fired;

        Guard(Process process, long start) {
            this.process = process;
            this.start = start;
        }

        @Override
        public void run() {
            try {
                while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                    if (millisSince(start) > GAVE_UP || residentKib() > MAX_RESIDENT_KIB) {
                        fired = true;
                        process.toHandle().destroyForcibly();
                    }
                }
            } catch (InterruptedException e) {
                process.destroyForcibly();
            }
        }

        private long residentKib() {
            try {
                return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum();
            } catch (IOException e) {
                // It has just ended.
                return 0;
            }
        }
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
