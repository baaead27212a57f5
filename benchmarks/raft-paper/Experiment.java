import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Arguments: a folder, optionally {@code --freeze}, and the series to run, by default all. Each trial is appended to
 * its series' file, so a second start goes on where the first stopped. The table and the plot show all trials so far.
 */
final class Experiment {
    public static void main(String[] args) throws IOException {
        List<String> wanted = new ArrayList<>(List.of(args).subList(1, args.length));
        boolean frozen = wanted.remove("--freeze");
        Path dir = Files.createDirectories(Path.of(args[0], frozen ? "frozen" : "killed"));
        List<Series> curves = Series.all(frozen);
        List<String> names = curves.stream().map(Series::name).toList();
        if (!names.containsAll(wanted)) {
            System.err.println("The series are " + String.join(", ", names));
            System.exit(2);
        }
        for (Series series : curves) {
            if (wanted.isEmpty() || wanted.contains(series.name())) {
                complete(series, dir);
            }
        }
        report(curves, dir);
    }

    private static void complete(Series series, Path dir) throws IOException {
        Path file = file(series, dir);
        if (counted(file).size() < series.trials()) {
            System.err.println("Running " + series.name());
            try (var trials = new Trials(series, dir.resolve("store"))) {
                while (counted(file).size() < series.trials()) {
                    Files.writeString(file, trials.next().line(), CREATE, APPEND);
                }
            }
        }
    }

    private static Path file(Series series, Path dir) {
        return dir.resolve(series.name() + ".csv");
    }

    private static List<Trial> all(Path file) throws IOException {
        return Files.exists(file)
                ? Files.readAllLines(file).stream().map(Trial::parse).toList()
                : List.of();
    }

    /** The trials that count, quickest first. */
    private static List<Trial> counted(Path file) throws IOException {
        return all(file).stream()
                .filter(trial -> !trial.starved())
                .sorted(Comparator.comparingDouble(Trial::millis))
                .toList();
    }

    private static void report(List<Series> all, Path dir) throws IOException {
        System.out.println("| Timeouts | Broadcast | Trials | Starved | Best | Median | Mean | Worst | Over 10 s"
                + " | Won in the first term |\n" + "|---".repeat(10) + "|");
        Map<Series, List<Trial>> curves = new LinkedHashMap<>();
        for (Series series : all) {
            List<Trial> trials = counted(file(series, dir));
            if (!trials.isEmpty()) {
                curves.put(series, trials);
                System.out.println(row(series, trials, all(file(series, dir)).size() - trials.size()));
            }
        }
        System.out.println("Plot: " + Files.writeString(dir.resolve("raft-paper.svg"), Plot.of(curves)));
    }

    private static String row(Series series, List<Trial> trials, int starved) {
        double[] times = trials.stream().mapToDouble(Trial::millis).toArray();
        int count = times.length;
        return "| %d–%d ms | %d ms | %d | %d | %s | %s | %s | %s | %d | %d |"
                .formatted(
                        series.min(),
                        series.max(),
                        series.broadcast(),
                        count,
                        starved,
                        time(times[0]),
                        time((times[(count - 1) / 2] + times[count / 2]) / 2),
                        time(trials.stream().mapToDouble(Trial::millis).sum() / count),
                        time(times[count - 1]),
                        trials.stream().filter(trial -> Double.isInfinite(trial.millis())).count(),
                        trials.stream().filter(trial -> trial.terms() == 1).count());
    }

    private static String time(double millis) {
        return Double.isInfinite(millis) ? "–" : Math.round(millis) + " ms";
    }
}
