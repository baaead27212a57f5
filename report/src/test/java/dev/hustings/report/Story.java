package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Event.Op;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import dev.hustings.history.SystemInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A made-up run. Its times are in milliseconds, and its events may be added in any order. */
final class Story {
    static final long MS = 1_000_000;

    /** How long before its observation a line is stamped. */
    private static final long LAG = 4;

    private record Line(long time, String node, ByteBuffer bytes) {}

    final List<CheckResult> checks = new ArrayList<>();
    private final List<SystemInfo> systems;
    private final List<Event> events = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private int faults;
    String name = "raft";
    String command = "./hustings run raft.yaml --seed 9007199254740993";

    Story(long length, SystemInfo... systems) {
        this.systems = List.of(systems);
        for (String node : header().nodes()) {
            change(0, node, 1, Change.STARTED).change(50, node, 1, Change.READY);
        }
        add(new Event.Mark(50 * MS, Turn.BEGAN, "")).add(new Event.Mark(length * MS, Turn.ENDED, ""));
    }

    static SystemInfo system(String name, String prefix, int size, boolean terms) {
        List<String> nodes =
                IntStream.rangeClosed(1, size).mapToObj(i -> prefix + i).toList();
        Set<Kind> observes = terms ? EnumSet.allOf(Kind.class) : Set.of(Kind.LEADER, Kind.FOLLOWER);
        return new SystemInfo(
                name, nodes, Duration.ofMillis(300), Duration.ZERO, Set.of(), observes, terms, true, false);
    }

    Story add(Event event) {
        events.add(event);
        return this;
    }

    Story change(long time, String node, int incarnation, Change change) {
        return add(new Event.Lifecycle(time * MS, node, incarnation, change, null, null));
    }

    Story log(long time, String node, byte[] bytes) {
        lines.add(new Line(time * MS, node, ByteBuffer.wrap(bytes)));
        return this;
    }

    Story says(long time, String node, Kind kind, Long term, String group, String candidate) {
        String line = (kind == Kind.VOTE ? "voted for " + candidate : "became " + Names.of(kind)) + " at term " + term;
        return add(new Event.Observation(time * MS, node, 1, kind, term, group, candidate, line))
                .log(time - LAG, node, line.getBytes(UTF_8));
    }

    Story stands(long time, long term, String candidate, String... voters) {
        says(time, candidate, Kind.CANDIDATE, term, null, null);
        for (String voter : voters) {
            says(time + 5, voter, Kind.FOLLOWER, term, null, null)
                    .says(time + 6, voter, Kind.VOTE, term, null, candidate);
        }
        return this;
    }

    Story wins(long time, long term, String candidate, String... voters) {
        return stands(time, term, candidate, voters).says(time + 20, candidate, Kind.LEADER, term, null, null);
    }

    Story fault(long time, FaultKind kind, String text) {
        return add(new Event.Fault(time * MS, ++faults, kind, text.split(" ", 2)[0], List.of(), text))
                .add(new Event.Effect(time * MS, faults, Map.of("packets-dropped", 12L)));
    }

    Story cutOff(long time, String... side) {
        List<Event.Link> links = new ArrayList<>();
        for (String a : header().nodes()) {
            for (String b : header().nodes()) {
                if (List.of(side).contains(a) != List.of(side).contains(b)) {
                    links.add(new Event.Link(a, b, true, 0, 0, false));
                }
            }
        }
        return fault(time, FaultKind.PARTITION, "cut off " + String.join(" ", side))
                .add(new Event.Network(time * MS, links));
    }

    Story heal(long time) {
        return fault(time, null, "heal all").add(new Event.Network(time * MS, List.of()));
    }

    Story op(long from, long to, int process, Op.Type type, String f, Object value, String node) {
        String error = type == Op.Type.OK ? null : "timed out";
        return add(new Op(from * MS, process, Op.Type.INVOKE, f, "x", f.equals("read") ? null : value, node, null))
                .add(new Op(to * MS, process, type, f, "x", value, node, error));
    }

    Story check(String check, Verdict verdict, String summary, Evidence... evidence) {
        checks.add(new CheckResult(check, verdict, summary, List.of(evidence), null));
        return this;
    }

    /** The index in the history of the operation event at this time. */
    int indexOf(long time) {
        List<Event> sorted = history().events();
        return IntStream.range(0, sorted.size())
                .filter(i -> sorted.get(i) instanceof Op op && op.time() == time * MS)
                .findFirst()
                .orElseThrow();
    }

    Header header() {
        return new Header(
                name,
                9007199254740993L,
                Instant.EPOCH,
                systems,
                "register",
                true,
                true,
                Set.of(),
                null,
                CheckSettings.DEFAULT);
    }

    History history() {
        events.sort(Comparator.comparingLong(Event::time));
        return new History(header(), events);
    }

    RunResult result() {
        return new RunResult(name, header().seed(), checks, command, null);
    }

    RunFolder writeLogs(Path dir) throws IOException {
        RunFolder folder = new RunFolder(dir);
        lines.sort(Comparator.comparingLong(Line::time));
        Files.createDirectories(dir.resolve("nodes"));
        for (String node : header().nodes()) {
            ByteArrayOutputStream log = new ByteArrayOutputStream();
            StringBuilder times = new StringBuilder();
            for (Line line : lines) {
                if (line.node().equals(node)) {
                    log.write(
                            line.bytes().array(),
                            line.bytes().arrayOffset(),
                            line.bytes().limit());
                    log.write('\n');
                    times.append(line.time() / 1000).append('\n');
                }
            }
            Files.write(folder.log(node), log.toByteArray());
            Files.writeString(folder.times(node), times);
        }
        return folder;
    }

    RunFolder write(Path dir) throws IOException {
        RunFolder folder = writeLogs(dir);
        Reports.write(folder, history(), result());
        return folder;
    }
}
