import dev.hustings.checkers.linear.Anomaly;
import dev.hustings.history.History;
import dev.hustings.history.format.EdnWriter;
import dev.hustings.history.format.Histories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The histories to check, all as one EDN map a line, so that a peer needs only one reader. */
record Cases(Path data, Path folder) {
    static final List<String> SHAPES = List.of(
            "--ops 10000",
            "--ops 100000",
            "--ops 1000000",
            "--ops 2000 --clients 10",
            "--ops 2000 --clients 20",
            "--ops 2000 --clients 30",
            "--ops 2000 --clients 50",
            "--ops 2000 --clients 50 --values 0",
            "--ops 1000 --crash-rate 0.01",
            "--ops 5000 --crash-rate 0.01",
            "--ops 2000 --crash-rate 0.05",
            "--ops 1000 --crash-rate 0.2",
            "--ops 2000 --crash-rate 0.05 --values 0",
            "--ops 100000 --clients 10 --crash-rate 0.05 --keys 1000");

    /** Thirty clients, and about a hundred crashed operations. */
    static final String BUSY = "--ops 2000 --clients 30 --crash-rate 0.05";

    /** The models that Porcupine's own tests have, or that are a compare-and-set register in disguise. */
    private static final Set<String> COMMON_MODELS = Set.of("cas-register", "kv", "mutex");

    /** Files that are checked with the same options, and the verdict that each must get. */
    record Batch(List<String> options, List<Path> files, List<String> verdicts) {}

    Batch generated(String arguments) throws IOException, InterruptedException {
        Path file = folder.resolve(arguments.replaceAll("[ -]+", "_") + ".edn");
        if (!Files.exists(file)) {
            Path partial = folder.resolve("partial");
            List<String> command = new ArrayList<>(
                    List.of("python3", data.resolve("tools/gen_history.py").toString()));
            command.addAll(List.of(arguments.split(" ")));
            Process generator = new ProcessBuilder(command)
                    .redirectOutput(partial.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            if (generator.waitFor() != 0) {
                throw new IOException("failed: " + command);
            }
            Files.move(partial, file);
        }
        return new Batch(
                arguments.contains("--keys") ? List.of("--independent") : List.of(),
                List.of(file),
                List.of(arguments.contains("--corrupt") ? "invalid" : "valid"));
    }

    Batch planted(Anomaly anomaly) throws IOException, InterruptedException {
        Path file = folder.resolve(anomaly + ".edn");
        EdnWriter.write(anomaly.plantIn(Histories.read(generated(BUSY).files().get(0))), file);
        return new Batch(List.of(), List.of(file), List.of("invalid"));
    }

    List<Batch> published() throws IOException {
        Map<List<String>, Batch> batches = new LinkedHashMap<>();
        for (String row : Files.readAllLines(data.resolve("histories/verdicts.tsv"))) {
            String[] cells = row.split("\t");
            if (COMMON_MODELS.contains(cells[1])) {
                History history = Histories.read(data.resolve("histories").resolve(cells[0]));
                Path file = folder.resolve(Integer.toHexString(cells[0].hashCode()));
                EdnWriter.write(history, file);
                List<String> options = EdnWriter.writesTuples(history)
                        ? List.of("--model", cells[1], "--independent")
                        : List.of("--model", cells[1]);
                Batch batch = batches.computeIfAbsent(
                        options, unused -> new Batch(options, new ArrayList<>(), new ArrayList<>()));
                batch.files().add(file);
                batch.verdicts().add(cells[2]);
            }
        }
        return List.copyOf(batches.values());
    }
}
