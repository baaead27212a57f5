package dev.hustings.history.format;

import dev.hustings.history.Event;
import dev.hustings.history.Header;
import dev.hustings.history.Names;
import dev.hustings.history.SystemInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes history.jsonl: the header, then one event a line. It buffers until {@link #flush}, is for one thread at a
 * time, and throws {@link UncheckedIOException} when the stream fails.
 */
public final class HistoryWriter implements AutoCloseable {
    static final int FORMAT = 1;

    private static final JsonFactory JSON =
            JsonFactory.builder().rootValueSeparator("").build();

    private final JsonGenerator json;

    /** Writes and flushes the header, so that even a run that is killed at once leaves a readable history. */
    public HistoryWriter(OutputStream out, Header header) {
        json = JSON.createGenerator(ObjectWriteContext.empty(), out);
        line(() -> header(header));
        flush();
    }

    public void write(Event event) {
        line(() -> event(event));
    }

    public void flush() {
        unchecked(json::flush);
    }

    /** Flushes, and closes the stream. */
    @Override
    public void close() {
        unchecked(json::close);
    }

    private void line(Runnable fields) {
        unchecked(() -> {
            json.writeStartObject();
            fields.run();
            json.writeEndObject();
            json.writeRaw('\n');
        });
    }

    private static void unchecked(Runnable writing) {
        try {
            writing.run();
        } catch (JacksonException e) {
            throw new UncheckedIOException(e.getCause() instanceof IOException cause ? cause : new IOException(e));
        }
    }

    private void header(Header header) {
        field("format", FORMAT).field("name", header.name()).field("seed", header.seed());
        field("started_at", header.startedAt().toString());
        json.writeArrayPropertyStart("systems");
        for (SystemInfo system : header.systems()) {
            json.writeStartObject();
            field("name", system.name()).field("nodes", system.nodes());
            field("election_timeout_ns", system.electionTimeout()).field("reconnect_ns", system.reconnect());
            field("features", system.features().stream().sorted().toList());
            field("observes", system.observes().stream().sorted().toList());
            field("terms", system.terms()).field("client", system.client());
            field("restart_on_exit", system.restartOnExit());
            json.writeEndObject();
        }
        json.writeEndArray();
        field("model", header.model()).field("workload", header.workload()).field("random", header.random());
        field("faults", header.faults().stream().sorted().toList());
        field("retransmit_cap_ns", header.retransmitCap());
        json.writeObjectPropertyStart("checks");
        field("elect_within_ns", header.checks().electWithin());
        field("grace_ns", header.checks().grace());
        field("timeout_ns", header.checks().timeout());
        field("switches", new TreeMap<>(header.checks().switches()));
        json.writeEndObject();
    }

    private void event(Event event) {
        json.writeNumberProperty("time", event.time());
        if (event instanceof Event.Op e) {
            field("event", "op").field("process", e.process()).field("type", e.type());
            field("f", e.f()).field("key", e.key());
            json.writeName("value");
            value(e.value());
            field("node", e.node()).field("error", e.error());
        } else if (event instanceof Event.Probe e) {
            field("event", "probe").field("invoked_at", e.invokedAt()).field("node", e.node());
            field("outcome", e.outcome()).field("error", e.error());
        } else if (event instanceof Event.Observation e) {
            field("event", "observation").field("node", e.node()).field("incarnation", e.incarnation());
            field("kind", e.kind()).field("term", e.term()).field("group", e.group());
            field("candidate", e.candidate()).field("line", e.line());
        } else if (event instanceof Event.Lifecycle e) {
            field("event", "lifecycle").field("node", e.node()).field("incarnation", e.incarnation());
            field("change", e.change()).field("exit_code", e.exitCode()).field("detail", e.detail());
        } else if (event instanceof Event.Network e) {
            field("event", "network").field("links", e.links());
        } else if (event instanceof Event.Clock e) {
            field("event", "clock").field("node", e.node());
            field("offset_ns", e.offset()).field("rate", e.rate());
        } else if (event instanceof Event.Disk e) {
            field("event", "disk").field("node", e.node()).field("condition", e.condition());
        } else if (event instanceof Event.Fault e) {
            field("event", "fault").field("id", e.id()).field("kind", e.kind());
            field("action", e.action()).field("nodes", e.nodes()).field("text", e.text());
        } else if (event instanceof Event.Effect e) {
            field("event", "effect").field("fault", e.fault()).field("counts", new TreeMap<>(e.counts()));
        } else if (event instanceof Event.Starved e) {
            field("event", "starved").field("duration_ns", e.duration());
        } else if (event instanceof Event.Expectation e) {
            field("event", "expectation").field("met", e.met()).field("text", e.text());
        } else {
            var e = (Event.Mark) event;
            field("event", "mark").field("turn", e.turn()).field("text", e.text());
        }
    }

    /** A field without a value is left out. */
    private HistoryWriter field(String name, @Nullable Object value) {
        if (value != null) {
            json.writeName(name);
            value(value);
        }
        return this;
    }

    private void value(@Nullable Object value) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Long || value instanceof Integer) {
            json.writeNumber(((Number) value).longValue());
        } else if (value instanceof Enum<?> constant) {
            json.writeString(Names.of(constant));
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.writeNumber(number.toString());
        } else if (value instanceof Duration duration) {
            json.writeNumber(duration.toNanos());
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            items.forEach(this::value);
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((name, item) -> {
                json.writeName(String.valueOf(name));
                value(item);
            });
            json.writeEndObject();
        } else if (value instanceof Event.Link link) {
            json.writeStartObject();
            field("from", link.from()).field("to", link.to()).field("cut", link.cut());
            field("loss", link.loss()).field("delay_ns", link.delay()).field("degraded", link.degraded());
            json.writeEndObject();
        } else {
            json.writeString(value.toString());
        }
    }
}
