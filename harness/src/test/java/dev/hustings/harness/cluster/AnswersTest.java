package dev.hustings.harness.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Header;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private Recorder recorder;
    private Answers answers;

    private void start(String patterns) {
        SystemSpec system = Scenario.parse("""
                        nodes: 1
                        system:
                          start: server
                          election-timeout: 1h
                          status: { port: 1, request: GET /, %s }
                        """.formatted(patterns)).plan().subject();
        var header = new Header(
                "test",
                1,
                Instant.EPOCH,
                List.of(system.info()),
                null,
                false,
                false,
                Set.of(),
                null,
                CheckSettings.DEFAULT);
        recorder = new Recorder(header, OutputStream.nullOutputStream());
        answers = new Answers(system.status(), "n1", recorder);
        change(1, Change.STARTED);
    }

    private void change(int incarnation, Change change) {
        recorder.record(time -> new Event.Lifecycle(time, "n1", incarnation, change, null, null));
    }

    private void answer(String text) {
        answers.heard(answers.asking().orElseThrow(), Optional.ofNullable(text));
    }

    private List<String> seen() {
        return recorder.snapshot().events().stream()
                .filter(Event.Observation.class::isInstance)
                .map(Event.Observation.class::cast)
                .map(o ->
                        o.incarnation() + " " + o.kind() + " " + o.term() + (o.group() == null ? "" : " " + o.group()))
                .toList();
    }

    @Test
    void recordsOnlyWhatIsNewForEachProcess() {
        start("leader: 'L(?<term>\\w+)', follower: 'F(?<term>\\w+)', term-radix: 16");
        List.of("F1", "F1", "Fa", "La", "La", "busy", "La").forEach(this::answer);
        change(1, Change.KILLED);
        change(2, Change.STARTED);
        answer("La");
        assertThat(seen()).containsExactly("1 FOLLOWER 1", "1 FOLLOWER 10", "1 LEADER 10", "2 LEADER 10");
    }

    @Test
    void dropsAnAnswerThatSpansAPauseOrARestart() {
        start("leader: master");
        Answers.Asked beforePause = answers.asking().orElseThrow();
        change(1, Change.PAUSED);
        assertThat(answers.asking()).isEmpty();
        change(1, Change.RESUMED);
        answers.heard(beforePause, Optional.of("master"));

        Answers.Asked beforeKill = answers.asking().orElseThrow();
        change(1, Change.KILLED);
        change(2, Change.STARTED);
        answers.heard(beforeKill, Optional.of("master"));
        assertThat(seen()).isEmpty();
    }

    @Test
    void dropsALateAnswer() {
        start("leader: master");
        Answers.Asked now = answers.asking().orElseThrow();
        answers.heard(
                new Answers.Asked(now.time() - Duration.ofHours(1).toNanos(), now.changes()), Optional.of("master"));
        assertThat(seen()).isEmpty();
    }

    @Test
    void aClaimWithoutATermLastsOnlyWhileItIsRepeated() {
        start("leader: master");
        answer("master");
        answer(null);
        answer("master");
        answer("loading");
        assertThat(seen()).containsExactly("1 LEADER null", "1 FOLLOWER null", "1 LEADER null", "1 FOLLOWER null");
    }

    @Test
    void readsEveryGroupOfOneAnswer() {
        start("leader: '(?<group>\\w):L(?<term>\\d+)', follower: '(?<group>\\w):\\w(?<term>\\d+)'");
        answer("a:L3 b:F4 c:L5");
        assertThat(seen()).containsExactly("1 LEADER 3 a", "1 LEADER 5 c", "1 FOLLOWER 4 b");
    }
}
