package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Status;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.harness.text.Groups;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Turns one node's status answers into observations. An answer was true at some moment between the question and its
 * arrival, so it counts only if that was a short time in which one process ran throughout.
 */
final class Answers {
    /** When a question was asked, and how many changes the node's process had been through by then. */
    record Asked(long time, int changes) {}

    private final Status status;
    private final String node;
    private final Recorder recorder;
    /** By group, what this process last said. Like the fields below, it is guarded by the recorder's lock. */
    private final Map<@Nullable String, Event.Observation> said = new HashMap<>();

    private int incarnation;
    private int changes;

    Answers(Status status, String node, Recorder recorder) {
        this.status = status;
        this.node = node;
        this.recorder = recorder;
        recorder.listen((event, state) -> {
            if (event instanceof Event.Lifecycle life
                    && life.node().equals(node)
                    && life.change() != Event.Lifecycle.Change.READY) {
                changes++;
                if (life.incarnation() > incarnation) {
                    incarnation = life.incarnation();
                    said.clear();
                }
            }
        });
    }

    /** Notes a question that is about to be asked; empty if the node cannot answer now. */
    Optional<Asked> asking() {
        return recorder.state(state -> state.isRunning(node) && !state.isPaused(node)
                ? Optional.of(new Asked(recorder.now(), changes))
                : Optional.empty());
    }

    /** Records what is new in an answer, which is empty if none came. */
    void heard(Asked asked, Optional<String> answer) {
        recorder.locked(() -> {
            if (asked.changes() == changes) {
                boolean fresh =
                        recorder.now() - asked.time() <= status.timeout().toNanos();
                withdrawExcept(answer.filter(text -> fresh).map(this::read).orElseGet(HashSet::new));
            }
            return true;
        });
    }

    /** Returns the groups that the answer spoke of. The first pattern that speaks of a group decides its role. */
    private Set<@Nullable String> read(String answer) {
        Set<@Nullable String> groups = new HashSet<>();
        for (SystemSpec.Sign sign : status.signs()) {
            for (Matcher match = sign.pattern().matcher(answer); match.find(); ) {
                String group = Groups.of(match, "group");
                if (groups.add(group)) {
                    String line = match.group().strip().replaceAll("\\s+", " ");
                    record(sign.kind(), Observer.term(match, status.termRadix(), node, line, recorder), group, line);
                }
            }
        }
        return groups;
    }

    /** A claim without a term holds only while it is repeated: nothing else would show that a silent node gave up. */
    private void withdrawExcept(Set<@Nullable String> groups) {
        for (Event.Observation last : List.copyOf(said.values())) {
            if (last.kind() == Kind.LEADER && last.term() == null && !groups.contains(last.group())) {
                record(Kind.FOLLOWER, null, last.group(), "no longer says that it leads");
            }
        }
    }

    private void record(Kind kind, @Nullable Long term, @Nullable String group, String line) {
        Event.Observation last = said.get(group);
        if (last == null || last.kind() != kind || !Objects.equals(last.term(), term)) {
            recorder.record(time -> {
                var seen = new Event.Observation(
                        time, node, incarnation, kind, term, group, null, Observer.brief("status: " + line));
                said.put(group, seen);
                return seen;
            });
        }
    }
}
