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
import tools.jackson.core.JsonGenerator;
import tools.jackson.jr.ob.JSON;

/** {@code result.json}. Later releases may add keys to format 1, but never change or drop one. */
final class ResultFormat {
    private static final int FORMAT = 1;

    private ResultFormat() {}

    static void write(RunResult result, Path file) throws IOException {
        try (Output output = new Output(file)) {
            JsonGenerator json = Json.indented(output.writer());
            begin(json, result.name(), result.seed(), result.verdict(), result.headline());
            json.writeStringProperty("command", result.command());
            Json.optional(json, "failure", result.failure());
            writeChecks(json, result.checks());
            json.writeEndObject().writeRaw('\n').close();
            output.commit();
        }
    }

    static void write(HuntResult hunt, Path file) throws IOException {
        try (Output output = new Output(file)) {
            JsonGenerator json = Json.indented(output.writer());
            begin(json, hunt.name(), hunt.seed(), hunt.verdict(), hunt.summary());
            json.writeNumberProperty("elapsed_ms", hunt.elapsedMillis());
            writeChecks(json, failingChecks(hunt));
            json.writeArrayPropertyStart("runs");
            for (HuntResult.Run run : hunt.runs()) {
                json.writeStartObject()
                        .writeStringProperty("folder", run.folder())
                        .writeNumberProperty("seed", run.seed())
                        .writeStringProperty("verdict", Names.of(run.verdict()));
                Json.optional(json, "check", run.check());
                json.writeStringProperty("summary", run.summary())
                        .writeNumberProperty("elapsed_ms", run.elapsedMillis())
                        .writeEndObject();
            }
            json.writeEndArray().writeEndObject().writeRaw('\n').close();
            output.commit();
        }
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

    private static void begin(JsonGenerator json, String name, long seed, Verdict verdict, String summary) {
        json.writeStartObject()
                .writeNumberProperty("format", FORMAT)
                .writeStringProperty("name", name)
                .writeStringProperty("verdict", Names.of(verdict))
                .writeStringProperty("summary", summary)
                .writeNumberProperty("seed", seed);
    }

    static void writeChecks(JsonGenerator json, List<CheckResult> checks) {
        json.writeArrayPropertyStart("checks");
        for (CheckResult check : checks) {
            json.writeStartObject()
                    .writeStringProperty("name", check.name())
                    .writeStringProperty("verdict", Names.of(check.verdict()))
                    .writeStringProperty("summary", check.summary())
                    .writeArrayPropertyStart("evidence");
            for (Evidence evidence : check.evidence()) {
                json.writeStartObject()
                        .writeNumberProperty("from_ns", evidence.from())
                        .writeNumberProperty("to_ns", evidence.to());
                Json.strings(json, "nodes", evidence.nodes());
                json.writeStringProperty("text", evidence.text()).writeEndObject();
            }
            json.writeEndArray();
            if (check.counterexample() != null) {
                writeCounterexample(json, check.counterexample());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeCounterexample(JsonGenerator json, Counterexample example) {
        json.writeObjectPropertyStart("counterexample");
        Json.optional(json, "key", example.key());
        writeEntry(json.writeName("stuck"), example.stuck());
        Json.strings(json, "states", example.states());
        json.writeArrayPropertyStart("context");
        for (Counterexample.Entry entry : example.context()) {
            writeEntry(json, entry);
        }
        json.writeEndArray().writeEndObject();
    }

    private static void writeEntry(JsonGenerator json, Counterexample.Entry entry) {
        json.writeStartObject()
                .writeNumberProperty("invocation", entry.invocation())
                .writeNumberProperty("completion", entry.completion())
                .writeStringProperty("text", entry.text())
                .writeStringProperty("note", entry.note())
                .writeEndObject();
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
