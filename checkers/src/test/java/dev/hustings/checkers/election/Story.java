package dev.hustings.checkers.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Checks;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Event.Probe.Outcome;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.SystemInfo;
import dev.hustings.history.SystemInfo.Feature;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractStringAssert;

/** A history written by hand. Times are milliseconds; the election timeout is 300 and the deadline 5000. */
final class Story {
    static final long MS = 1_000_000;

    Duration timeout = Duration.ofMillis(300);
    Duration electWithin = Duration.ofSeconds(5);
    Duration retransmitCap = Duration.ofSeconds(1);
    Duration grace;
    final Set<Feature> features = EnumSet.noneOf(Feature.class);
    final Set<Kind> observes = EnumSet.allOf(Kind.class);
    final Set<FaultKind> asked = EnumSet.noneOf(FaultKind.class);
    final Map<String, Boolean> switches = new HashMap<>();
    boolean terms = true;
    boolean client;
    boolean workload;
    boolean restartOnExit;
    String model;
    int storeSize;

    private final int size;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, Integer> incarnations = new HashMap<>();
    private long now;
    private String group;
    private int faults;

    Story(int size) {
        this.size = size;
    }

    /** Three contenders with no terms, for a lock in a store of zk1 to zk3. */
    static Story lease() {
        Story story = new Story(3);
        story.terms = false;
        story.storeSize = 3;
        return story;
    }

    Story with(Feature... more) {
        features.addAll(List.of(more));
        return this;
    }

    Story withClient() {
        client = true;
        return this;
    }

    Header header() {
        List<SystemInfo> systems = new ArrayList<>(List.of(new SystemInfo(
                "subject",
                names("n", size),
                timeout,
                Duration.ZERO,
                features,
                observes,
                terms,
                client,
                restartOnExit)));
        if (storeSize > 0) {
            systems.add(new SystemInfo(
                    "zk",
                    names("zk", storeSize),
                    timeout,
                    Duration.ZERO,
                    Set.of(),
                    Set.of(Kind.LEADER),
                    true,
                    false,
                    false));
        }
        CheckSettings checks = new CheckSettings(electWithin, grace, null, switches);
        return new Header(
                "story", 1, Instant.EPOCH, systems, model, workload, !asked.isEmpty(), asked, retransmitCap, checks);
    }

    private static List<String> names(String prefix, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> prefix + n).toList();
    }

    long now() {
        return now;
    }

    Story add(Event event) {
        events.add(event);
        return this;
    }

    Story at(long millis) {
        assertThat(millis * MS).isGreaterThanOrEqualTo(now);
        now = millis * MS;
        return this;
    }

    Story begin() {
        header().nodes().forEach(this::start);
        return mark(Turn.BEGAN);
    }

    /** Begins, with n1 leading term 1 and the others following it. */
    Story led() {
        begin().leader("n1", 1);
        names("n", size).subList(1, size).forEach(node -> follower(node, 1));
        return this;
    }

    Story mark(Turn turn) {
        return add(new Event.Mark(now, turn, ""));
    }

    Story healed() {
        return net().mark(Turn.HEALED);
    }

    Story end() {
        return mark(Turn.ENDED);
    }

    Story launch(String node) {
        incarnations.merge(node, 1, Integer::sum);
        return change(node, Change.STARTED);
    }

    Story start(String node) {
        return launch(node).change(node, Change.READY);
    }

    Story kill(String node) {
        return change(node, Change.KILLED);
    }

    Story change(String node, Change change) {
        return add(new Event.Lifecycle(now, node, incarnations.get(node), change, null, null));
    }

    Story exit(String node, int code) {
        return add(new Event.Lifecycle(now, node, incarnations.get(node), Change.EXITED, code, "panic"));
    }

    Story disk(String node, Event.Disk.Condition condition) {
        return add(new Event.Disk(now, node, condition));
    }

    Story clock(String node, long offsetMillis, double rate) {
        return add(new Event.Clock(now, node, offsetMillis * MS, rate));
    }

    Story starved(long millis) {
        return add(new Event.Starved(now, millis * MS));
    }

    /** The group of the observations that follow. */
    Story group(String name) {
        group = name;
        return this;
    }

    Story leader(String node, long term) {
        return says(node, incarnations.get(node), Kind.LEADER, term, null);
    }

    Story follower(String node, long term) {
        return says(node, incarnations.get(node), Kind.FOLLOWER, term, null);
    }

    Story candidate(String node, long term) {
        return says(node, incarnations.get(node), Kind.CANDIDATE, term, null);
    }

    Story vote(String node, String candidate, long term) {
        return says(node, incarnations.get(node), Kind.VOTE, term, candidate);
    }

    Story says(String node, int incarnation, Kind kind, Long term, String candidate) {
        return add(new Event.Observation(
                now, node, incarnation, kind, terms ? term : null, group, candidate, kind + " " + term));
    }

    Story net(Event.Link... links) {
        return add(new Event.Network(now, List.of(links)));
    }

    /** Cuts these links, each written "n1-n2", both ways, and no others. */
    Story cut(String... pairs) {
        return net(Arrays.stream(pairs)
                .map(pair -> pair.split("-", -1))
                .flatMap(ends -> List.of(cutLink(ends[0], ends[1]), cutLink(ends[1], ends[0])).stream())
                .toArray(Event.Link[]::new));
    }

    Story isolate(String node) {
        return cut(header().nodes().stream()
                .filter(peer -> !peer.equals(node))
                .map(peer -> node + "-" + peer)
                .toArray(String[]::new));
    }

    static Event.Link cutLink(String from, String to) {
        return new Event.Link(from, to, true, 0, 0, false);
    }

    Story probe(String node, Outcome outcome) {
        return add(new Event.Probe(now, now, node, outcome, outcome == Outcome.FAILED ? "timed out" : null));
    }

    /** Probes a node every 50 ms from now on. */
    Story probeUntil(long millis, String node, Outcome outcome) {
        while (now < millis * MS) {
            now += 50 * MS;
            probe(node, outcome);
        }
        return this;
    }

    Story op(String f, Object value, Event.Op.Type end, String node) {
        add(new Event.Op(now, 0, Event.Op.Type.INVOKE, f, null, value, node, null));
        return add(new Event.Op(now, 0, end, f, null, value, node, null));
    }

    Story fault(FaultKind kind, Map<String, Long> effect) {
        add(new Event.Fault(now, ++faults, kind, "fault", List.of(), "a fault"));
        return add(new Event.Effect(now, faults, effect));
    }

    Story exec() {
        return add(new Event.Fault(now, ++faults, null, "exec", List.of("n1"), "remove a member"));
    }

    Monitor monitor() {
        Monitor monitor = new Monitor(header());
        events.forEach(monitor::accept);
        return monitor;
    }

    ClusterState state() {
        return monitor().state();
    }

    Monitor.Outlook outlook() {
        return monitor().outlook(now);
    }

    boolean recovered() {
        return monitor().recovered(now);
    }

    List<CheckResult> results() {
        return Checks.all(new History(header(), events));
    }

    CheckResult result(String check) {
        return results().stream()
                .filter(result -> result.name().equals(check))
                .findFirst()
                .orElseThrow();
    }

    /** Asserts a check's verdict, and goes on to its summary. */
    AbstractStringAssert<?> is(String check, Verdict verdict) {
        CheckResult result = result(check);
        assertThat(result.verdict()).as(result.summary()).isEqualTo(verdict);
        if (verdict == Verdict.INVALID) {
            assertThat(result.evidence()).isNotEmpty();
        }
        return assertThat(result.summary());
    }
}
