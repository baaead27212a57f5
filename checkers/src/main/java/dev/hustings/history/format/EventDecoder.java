package dev.hustings.history.format;

import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;

/** The inverse of {@link HistoryWriter}, but for operations. Fields that it does not know are ignored. */
final class EventDecoder {
    private EventDecoder() {}

    static Header header(Fields in) {
        if (in.whole("format") != HistoryWriter.FORMAT) {
            throw new Malformed("this history has format " + in.whole("format") + ", and this release reads format "
                    + HistoryWriter.FORMAT);
        }
        List<SystemInfo> systems =
                in.objects("systems").stream().map(EventDecoder::system).toList();
        if (systems.isEmpty()) {
            throw new Malformed("the header names no system");
        }
        Fields checks = in.object("checks");
        return new Header(
                in.text("name"),
                in.whole("seed"),
                instant(in.text("started_at")),
                systems,
                in.optionalText("model"),
                in.flag("workload"),
                in.flag("random"),
                in.constants("faults", FaultKind.class),
                in.optionalDuration("retransmit_cap_ns"),
                new CheckSettings(
                        checks.optionalDuration("elect_within_ns"),
                        checks.optionalDuration("grace_ns"),
                        checks.optionalDuration("timeout_ns"),
                        checks.table("switches", Boolean.class)));
    }

    private static Instant instant(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw Fields.wrong("started_at", "a time such as 2027-01-31T12:00:00Z", text);
        }
    }

    private static SystemInfo system(Fields in) {
        return new SystemInfo(
                in.text("name"),
                in.texts("nodes"),
                in.duration("election_timeout_ns"),
                in.duration("reconnect_ns"),
                in.constants("features", SystemInfo.Feature.class),
                in.constants("observes", Event.Observation.Kind.class),
                in.flag("terms"),
                in.flag("client"),
                in.flag("restart_on_exit"));
    }

    static Event event(Fields in) {
        String event = in.text("event");
        long time = in.whole("time");
        return switch (event) {
            case "probe" ->
                new Event.Probe(
                        time,
                        in.whole("invoked_at"),
                        in.text("node"),
                        in.constant("outcome", Event.Probe.Outcome.class),
                        in.optionalText("error"));
            case "observation" ->
                new Event.Observation(
                        time,
                        in.text("node"),
                        in.integer("incarnation"),
                        in.constant("kind", Event.Observation.Kind.class),
                        in.has("term") ? in.whole("term") : null,
                        in.optionalText("group"),
                        in.optionalText("candidate"),
                        in.text("line"));
            case "lifecycle" ->
                new Event.Lifecycle(
                        time,
                        in.text("node"),
                        in.integer("incarnation"),
                        in.constant("change", Event.Lifecycle.Change.class),
                        in.has("exit_code") ? in.integer("exit_code") : null,
                        in.optionalText("detail"));
            case "network" ->
                new Event.Network(
                        time,
                        in.objects("links").stream().map(EventDecoder::link).toList());
            case "clock" -> new Event.Clock(time, in.text("node"), in.whole("offset_ns"), in.real("rate"));
            case "disk" -> new Event.Disk(time, in.text("node"), in.constant("condition", Event.Disk.Condition.class));
            case "fault" ->
                new Event.Fault(
                        time,
                        in.integer("id"),
                        in.has("kind") ? in.constant("kind", FaultKind.class) : null,
                        in.text("action"),
                        in.texts("nodes"),
                        in.text("text"));
            case "effect" -> new Event.Effect(time, in.integer("fault"), in.table("counts", Long.class));
            case "starved" -> new Event.Starved(time, in.whole("duration_ns"));
            case "expectation" -> new Event.Expectation(time, in.flag("met"), in.text("text"));
            case "mark" -> new Event.Mark(time, in.constant("turn", Event.Mark.Turn.class), in.text("text"));
            default -> throw new Malformed("this release knows no event called " + event);
        };
    }

    private static Event.Link link(Fields in) {
        return new Event.Link(
                in.text("from"),
                in.text("to"),
                in.flag("cut"),
                in.real("loss"),
                in.whole("delay_ns"),
                in.flag("degraded"));
    }
}
