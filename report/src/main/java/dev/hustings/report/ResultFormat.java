package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/** {@code result.json}. Later releases may add keys to format 1, but never change or drop one. */
final class ResultFormat {
    private static final int FORMAT = 1;

    private ResultFormat() {}

    static void write(RunResult result, Path file) throws IOException {
        Map<String, Object> json = begin(result.name(), result.seed(), result.verdict(), result.headline());
        json.putAll(Json.object(
                "command", result.command(), "failure", result.failure(), "checks", checks(result.checks())));
        Output.write(file, Json.indented(json));
    }

    static void write(HuntResult hunt, Path file) throws IOException {
        List<Object> runs = new ArrayList<>();
        for (HuntResult.Run run : hunt.runs()) {
            runs.add(Json.object(
                    "folder", run.folder(),
                    "seed", run.seed(),
                    "verdict", run.verdict(),
                    "check", run.check(),
                    "summary", run.summary(),
                    "elapsed_ms", run.elapsedMillis()));
        }
        Map<String, Object> json = begin(hunt.name(), hunt.seed(), hunt.verdict(), hunt.summary());
        json.putAll(
                Json.object("elapsed_ms", hunt.elapsedMillis(), "checks", checks(failingChecks(hunt)), "runs", runs));
        Output.write(file, Json.indented(json));
    }

    /** Each check that kept some run from being valid, once, with the first of its gravest runs. */
    private static List<CheckResult> failingChecks(HuntResult hunt) {
        List<CheckResult> checks = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Verdict verdict : List.of(Verdict.INVALID, Verdict.UNKNOWN)) {
            for (HuntResult.Run run : hunt.runs()) {
                if (run.verdict() == verdict && run.check() != null && seen.add(run.check())) {
                    checks.add(new CheckResult(run.check(), verdict, run.summary()));
                }
            }
        }
        return checks;
    }

    private static Map<String, Object> begin(String name, long seed, Verdict verdict, String summary) {
        return Json.object("format", FORMAT, "name", name, "verdict", verdict, "summary", summary, "seed", seed);
    }

    static List<Object> checks(List<CheckResult> checks) {
        List<Object> json = new ArrayList<>();
        for (CheckResult check : checks) {
            List<Object> evidence = new ArrayList<>();
            for (Evidence item : check.evidence()) {
                evidence.add(Json.object(
                        "from_ns", item.from(), "to_ns", item.to(), "nodes", item.nodes(), "text", item.text()));
            }
            json.add(Json.object(
                    "name", check.name(),
                    "verdict", check.verdict(),
                    "summary", check.summary(),
                    "evidence", evidence,
                    "counterexample", check.counterexample() == null ? null : toJson(check.counterexample())));
        }
        return json;
    }

    private static Object toJson(Counterexample example) {
        List<Object> context = new ArrayList<>();
        for (Counterexample.Entry entry : example.context()) {
            context.add(toJson(entry));
        }
        return Json.object(
                "key", example.key(), "stuck", toJson(example.stuck()), "states", example.states(), "context", context);
    }

    private static Object toJson(Counterexample.Entry entry) {
        return Json.object(
                "invocation", entry.invocation(),
                "completion", entry.completion(),
                "text", entry.text(),
                "note", entry.note());
    }

    static <T> T read(Path file, Function<Fields, T> reader) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        try {
            if (!(JSON.std.anyFrom(bytes) instanceof Map<?, ?> map)) {
                throw new IllegalArgumentException("it is not a JSON object");
            }
            Fields fields = new Fields(map);
            if (fields.number("format") != FORMAT) {
                throw new IOException(
                        file + " has format " + fields.number("format") + ", which needs a later release of Hustings");
            }
            return reader.apply(fields);
        } catch (JacksonException e) {
            throw new IOException(file + " is not a result: " + e.getOriginalMessage(), e);
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " is not a result: " + e.getMessage(), e);
        }
    }

    static boolean isHunt(Fields fields) {
        return fields.has("runs");
    }

    static RunResult run(Fields fields) {
        if (isHunt(fields)) {
            throw new IllegalArgumentException("it sums up a hunt, whose runs are in the folders beside it");
        }
        return new RunResult(
                fields.text("name"),
                fields.number("seed"),
                fields.objects("checks", ResultFormat::check),
                fields.text("command"),
                fields.optionalText("failure"));
    }

    static HuntResult hunt(Fields fields) {
        return new HuntResult(
                fields.text("name"),
                fields.number("seed"),
                verdict(fields),
                fields.text("summary"),
                fields.number("elapsed_ms"),
                fields.objects(
                        "runs",
                        run -> new HuntResult.Run(
                                run.text("folder"),
                                run.number("seed"),
                                verdict(run),
                                run.optionalText("check"),
                                run.text("summary"),
                                run.number("elapsed_ms"))));
    }

    private static CheckResult check(Fields fields) {
        return new CheckResult(
                fields.text("name"),
                verdict(fields),
                fields.text("summary"),
                fields.objects(
                        "evidence",
                        item -> new Evidence(
                                item.number("from_ns"), item.number("to_ns"), item.texts("nodes"), item.text("text"))),
                fields.has("counterexample") ? counterexample(fields.object("counterexample")) : null);
    }

    private static Counterexample counterexample(Fields fields) {
        return new Counterexample(
                fields.optionalText("key"),
                entry(fields.object("stuck")),
                fields.texts("states"),
                fields.objects("context", ResultFormat::entry));
    }

    private static Counterexample.Entry entry(Fields fields) {
        return new Counterexample.Entry(
                (int) fields.number("invocation"),
                (int) fields.number("completion"),
                fields.text("text"),
                fields.text("note"));
    }

    private static Verdict verdict(Fields fields) {
        String name = fields.text("verdict");
        return Names.parse(Verdict.class, name)
                .orElseThrow(() -> new IllegalArgumentException("\"" + name + "\" is not a verdict"));
    }
}
