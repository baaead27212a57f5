package dev.hustings.cli;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.history.Names;
import dev.hustings.history.format.HistoryFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** What {@code check --json} prints: one object on one line, in ASCII. */
final class CheckJson {
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private CheckJson() {}

    static void print(CheckedFile checked, PrintWriter out) {
        var line = new StringWriter();
        HistoryFile file = checked.file();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), line)) {
            json.writeStartObject();
            json.writeStringProperty("file", checked.name());
            json.writeStringProperty("verdict", Names.of(checked.verdict()));
            json.writeNumberProperty("parse_ms", Math.rint(checked.parseNanos() / 1e3) / 1e3);
            json.writeNumberProperty("check_ms", Math.rint(checked.checkNanos() / 1e3) / 1e3);
            json.writeArrayPropertyStart("checks");
            for (CheckResult result : checked.results()) {
                json.writeStartObject();
                json.writeStringProperty("name", result.name());
                json.writeStringProperty("verdict", Names.of(result.verdict()));
                json.writeStringProperty("summary", result.summary());
                if (file != null && result.counterexample() != null) {
                    counterexample(json.writeName("counterexample"), result.counterexample(), file);
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            strings(json, "notes", checked.notes());
            if (file != null && !checked.order().isEmpty()) {
                json.writeArrayPropertyStart("order");
                for (int event : checked.order()) {
                    json.writeStartObject();
                    json.writeNumberProperty("event", event).writeNumberProperty("line", file.line(event));
                    json.writeEndObject();
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        }
        out.println(line);
    }

    private static void counterexample(JsonGenerator json, Counterexample why, HistoryFile file) {
        json.writeStartObject();
        if (why.key() != null) {
            json.writeStringProperty("key", why.key());
        }
        entry(json.writeName("stuck"), why.stuck(), file);
        strings(json, "states", why.states());
        json.writeArrayPropertyStart("context");
        for (Counterexample.Entry entry : why.context()) {
            entry(json, entry, file);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void entry(JsonGenerator json, Counterexample.Entry entry, HistoryFile file) {
        json.writeStartObject();
        json.writeNumberProperty("invocation_line", file.line(entry.invocation()));
        if (entry.completion() >= 0) {
            json.writeNumberProperty("completion_line", file.line(entry.completion()));
        }
        json.writeStringProperty("text", entry.text());
        json.writeStringProperty("note", entry.note());
        json.writeEndObject();
    }

    private static void strings(JsonGenerator json, String name, List<String> items) {
        json.writeName(name).writeArray(items.toArray(new String[0]), 0, items.size());
    }
}
