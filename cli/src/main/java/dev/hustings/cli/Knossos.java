package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import dev.hustings.history.Values;
import dev.hustings.history.format.EdnWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A second opinion from the user's copy of Knossos, in a JVM of its own. */
record Knossos(
        String classPath,
        String model,
        boolean independent,
        @Nullable Object initial,
        Duration timeout) {
    private static final List<String> MODELS = List.of("register", "cas-register", "mutex", "multi-register");

    /** Clojure compiles Knossos before the search starts. */
    private static final Duration START_ALLOWANCE = Duration.ofSeconds(30);

    /** Turns a verdict on the operations that Knossos contradicts into unknown, and otherwise notes its opinion. */
    void review(History history, List<CheckResult> results, List<String> notes)
            throws IOException, InterruptedException {
        if (!MODELS.contains(model)) {
            throw new IllegalArgumentException("--knossos knows " + String.join(", ", MODELS) + ", but not " + model);
        }
        for (int i = 0; i < results.size(); i++) {
            CheckResult ours = results.get(i);
            if (!ours.name().equals("linearizability") || ours.verdict() == Verdict.SKIPPED) {
                continue;
            }
            Verdict theirs = ask(history);
            if (theirs == Verdict.UNKNOWN) {
                notes.add("Knossos reached no verdict within its time and memory");
            } else if (theirs == ours.verdict() || ours.verdict() == Verdict.UNKNOWN) {
                notes.add((theirs == ours.verdict() ? "Knossos agrees: " : "Knossos says ") + Names.of(theirs));
            } else {
                String both = "Hustings says " + Names.of(ours.verdict()) + ", but Knossos says " + Names.of(theirs);
                results.set(
                        i,
                        new CheckResult(
                                ours.name(),
                                Verdict.UNKNOWN,
                                both + ". " + ours.summary(),
                                ours.evidence(),
                                ours.counterexample()));
            }
        }
    }

    private Verdict ask(History history) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("hustings-knossos");
        Path script = folder.resolve("knossos.clj");
        Path edn = folder.resolve("history.edn");
        Path log = folder.resolve("log");
        try (InputStream source = Objects.requireNonNull(Knossos.class.getResourceAsStream("knossos.clj"))) {
            Files.copy(source, script);
            EdnWriter.write(history, edn);
            return run(script, edn, independent || EdnWriter.writesTuples(history), log);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            for (Path path : List.of(script, edn, log, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }

    private Verdict run(Path script, Path edn, boolean tuples, Path log) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        "clojure.main",
                        script.toString(),
                        edn.toString(),
                        model,
                        String.valueOf(tuples),
                        Values.appendEdn(new StringBuilder(), initial).toString(),
                        String.valueOf(timeout.toMillis()))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            if (!child.waitFor(timeout.plus(START_ALLOWANCE).toMillis(), TimeUnit.MILLISECONDS)) {
                return Verdict.UNKNOWN;
            }
        } finally {
            child.destroyForcibly().waitFor();
        }
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        for (Verdict verdict : Verdict.values()) {
            if (output.lines().anyMatch(("verdict " + Names.of(verdict))::equals)) {
                return verdict;
            }
        }
        throw new IOException("Knossos did not run; --knossos takes a class path with Clojure, Knossos and its"
                + " libraries. It said: "
                + String.join(" ", output.lines().limit(5).toList()));
    }
}
