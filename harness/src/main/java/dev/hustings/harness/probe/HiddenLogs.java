package dev.hustings.harness.probe;

import dev.hustings.harness.record.NodeLogs.Line;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks for lines that the nodes wrote but the harness did not get in time: held in a buffer, or sent to a file. */
final class HiddenLogs {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_FILES = 200;
    private static final int MAX_BYTES = 2 << 20;
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("/[\\w./@+-]+");
    private static final String FLUSH = "Make the server flush each line: turn off its log's buffering, and take any"
            + " pipe out of `start` (or use `stdbuf -oL`, or Python's `-u`).";

    private HiddenLogs() {}

    /** For patterns that matched none of the nodes' lines. */
    static Optional<Finding> find(Seen seen, List<Pattern> patterns) {
        List<Line> late = Seen.matching(seen.parting(), patterns);
        if (!late.isEmpty()) {
            return Optional.of(Finding.problem(
                    "log",
                    "The log is buffered: this came only when the node was stopped",
                    Clue.LEADER.show(late.subList(0, 1)),
                    FLUSH));
        }
        for (String node : seen.nodes()) {
            for (Path file : files(seen, node)) {
                List<Line> lines = read(file, node);
                List<Line> found = Seen.matching(lines, patterns);
                if (found.isEmpty() && seen.lines().isEmpty()) {
                    found = Clue.LEADER.likely(lines, "");
                }
                if (!found.isEmpty()) {
                    return Optional.of(redirected(seen, file, found.get(0)));
                }
            }
        }
        return seen.lines().isEmpty()
                ? Optional.of(Finding.problem(
                        "log",
                        "The nodes printed nothing: their log is buffered, or goes elsewhere",
                        List.of(),
                        FLUSH + " If it logs to a file, put that in ${node.dir} and name it as `log.file`."))
                : Optional.empty();
    }

    private static Finding redirected(Seen seen, Path file, Line line) {
        Path dir = seen.run().folder().data(line.node());
        String name = dir.relativize(file).toString().replace(line.node(), "${node.name}");
        return Finding.problem(
                "log.file",
                "The log goes to a file that is not read: " + file,
                Clue.LEADER.show(List.of(line)),
                file.startsWith(dir)
                        ? "Add `file: " + name + "` under `log`."
                        : "Make the server log to its output, or to a file in ${node.dir} that `log.file` names.");
    }

    /** What was written during the probe, in the node's folder or where its configuration points. */
    private static List<Path> files(Seen seen, String node) {
        Path dir = seen.run().folder().data(node);
        long began = seen.run().cluster().recorder().header().startedAt().toEpochMilli();
        Stream<Path> named = ABSOLUTE_PATH
                .matcher(seen.configuration(node))
                .results()
                .map(MatchResult::group)
                .map(Path::of);
        var given =
                seen.system().nodes().get(seen.nodes().indexOf(node)).first().files();
        try (Stream<Path> own = Files.walk(dir, MAX_DEPTH)) {
            return Stream.concat(own, named)
                    .filter(file -> Files.isRegularFile(file) && file.toFile().lastModified() >= began)
                    .filter(file -> !given.containsKey(dir.relativize(file).toString()))
                    .limit(MAX_FILES)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private static List<Line> read(Path file, String node) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_BYTES), StandardCharsets.UTF_8);
            return text.indexOf('\0') >= 0
                    ? List.of()
                    : text.lines().map(line -> new Line(0, node, line)).toList();
        } catch (IOException e) {
            return List.of();
        }
    }
}
