package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs and hunts below some folders. Each counts once, however many of the folders lead to it. */
final class Survey {
    /** One run. Its folder may have been deleted, and its seed is null if it left no result. */
    record Run(Path dir, String name, @Nullable Long seed, Verdict verdict, String cause, String summary) {}

    record Hunt(Path dir, HuntResult result) {}

    private final Map<Path, Run> runs = new LinkedHashMap<>();
    private final List<Hunt> hunts = new ArrayList<>();
    private final Set<Path> visited = new HashSet<>();
    private final Set<Path> hunted = new HashSet<>();

    Survey(List<Path> dirs) throws IOException {
        for (Path dir : dirs) {
            // A shard that left nothing must not pass for one that found nothing.
            Path real = dir.toRealPath();
            visit(real);
            if (runs.keySet().stream().noneMatch(run -> run.startsWith(real))
                    && hunts.stream().noneMatch(hunt -> hunt.dir().startsWith(real))) {
                throw new IOException(dir + " holds no run: there is no result.json or history.jsonl in or below it");
            }
        }
    }

    List<Run> runs() {
        return List.copyOf(runs.values());
    }

    List<Hunt> hunts() {
        return hunts;
    }

    Totals totals() {
        Verdict verdict = Stream.concat(
                        hunts.stream().map(hunt -> hunt.result().verdict()),
                        runs.values().stream()
                                .filter(run -> !hunted.contains(run.dir()))
                                .map(Run::verdict))
                .reduce(Verdict.VALID, Verdict::and);
        return new Totals(verdict, count(Verdict.VALID), count(Verdict.INVALID), count(Verdict.UNKNOWN));
    }

    private int count(Verdict verdict) {
        return (int)
                runs.values().stream().filter(run -> run.verdict() == verdict).count();
    }

    private void visit(Path dir) throws IOException {
        if (!visited.add(dir)) {
            return;
        }
        RunFolder folder = new RunFolder(dir);
        if (Files.exists(folder.result())) {
            read(folder);
        } else if (Files.exists(folder.history())) {
            addUnknown(dir, "The run was cut short. `hustings report` on its folder checks what it recorded");
        } else {
            // A store's "latest" links lead to folders that are reached anyway, and its probes are hidden.
            try (Stream<Path> children = Files.list(dir)) {
                for (Path child : children.sorted().toList()) {
                    if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) && !Files.isHidden(child)) {
                        visit(child);
                    }
                }
            }
        }
    }

    private void read(RunFolder folder) {
        try {
            Object result = ResultFormat.read(
                    folder.result(),
                    fields -> ResultFormat.isHunt(fields) ? ResultFormat.hunt(fields) : ResultFormat.run(fields));
            if (result instanceof HuntResult hunt) {
                add(folder.dir(), hunt);
            } else {
                add(folder.dir(), (RunResult) result);
            }
        } catch (IOException e) {
            addUnknown(folder.dir(), String.valueOf(e.getMessage()));
        }
    }

    private void add(Path dir, HuntResult hunt) {
        hunts.add(new Hunt(dir, hunt));
        for (HuntResult.Run run : hunt.runs()) {
            Path runDir = dir.resolve(run.folder()).normalize();
            String cause = run.check() == null ? "harness" : run.check();
            hunted.add(runDir);
            runs.put(runDir, new Run(runDir, hunt.name(), run.seed(), run.verdict(), cause, run.summary()));
        }
    }

    private void add(Path dir, RunResult run) {
        String cause = run.decisive().map(CheckResult::name).orElse("harness");
        runs.putIfAbsent(dir, new Run(dir, run.name(), run.seed(), run.verdict(), cause, run.headline()));
    }

    private void addUnknown(Path dir, String why) {
        runs.putIfAbsent(dir, new Run(dir, "", null, Verdict.UNKNOWN, "no result", why));
    }
}
