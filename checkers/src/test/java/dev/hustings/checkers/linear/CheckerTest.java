package dev.hustings.checkers.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
    private static final Checker QUEUE = Spec.QUEUE.checker().independent();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    register       | 0 ok read 1                            | 0 | completes a read that it never invoked
                    register       | 0 invoke read; 0 invoke write 1        | 1 | while its read is still open
                    register       | 0 invoke read; 0 ok write 1            | 1 | completes a write, but invoked a read
                    register       | 0 did read 9; 0 did cas [1 2]          | 2 | has no operation "cas"; it has read and write
                    cas-register   | 0 did cas 1                            | 0 | a cas takes [old new], not 1
                    mutex          | 0 did read 1                           | 0 | it has acquire and release
                    kv             | 0 did put 1                            | 0 | are strings, not 1
                    kv             | 0 did read 1                           | 0 | it has get, put and append
                    multi-register | 0 did txn [[:append :x 1]]             | 0 | a txn is a list of
                    set            | 0 did read 1                           | 1 | returns its elements, not 1
                    counter        | 0 did add 0.5                          | 0 | adds an integer, not 0.5
                    counter        | 0 did read nil                         | 1 | reads an integer, not nil
                    counter        | 0 did add 9223372036854775807          | 0 | more than 2^62
                    """)
    void refusesWhatNoClientOfTheModelCouldRecord(String model, String events, int event, String reason) {
        assertThatThrownBy(() -> Checker.of(model).check(Script.of(events.split("; "))))
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        InconsistentHistoryException.class,
                        e -> assertThat(e.event()).isEqualTo(event));
    }

    @Test
    void independentValuesMustBeTuplesOfOneKey() {
        Checker checker = Checker.of("register").independent();
        assertThatThrownBy(() -> checker.check(Script.of("0 did write 1"))).hasMessageContaining("[key value]");
        assertThatThrownBy(() -> checker.check(Script.of("0 invoke read [1 nil]", "0 ok read [2 nil]")))
                .hasMessageContaining("another key");
        History timedOut = Script.of(
                "0 invoke write [1 5]", "0 info write :timed-out", "1 invoke read [1 nil]", "1 ok read [1 5]");
        assertThat(checker.check(timedOut).verdict()).isEqualTo(Verdict.VALID);
    }

    @Test
    void everyModelCanStartElsewhere() {
        Map<String, Object> starts = Map.of(
                "register|0 did read 3",
                3,
                "kv|0 did get \"a\"",
                "a",
                "mutex|0 did release",
                "held",
                "multi-register|0 did txn [[:read :x 3] [:read :y nil]]",
                Map.of("x", 3L),
                "multi-register|0 did txn [[:read :x 3] [:read :y 3]]",
                3L,
                "set|0 did read [3]",
                List.of(3L),
                "counter|0 did read 3",
                3L);
        starts.forEach((line, initial) -> {
            String[] parts = line.split("\\|", 2);
            History history = Script.of(parts[1]);
            assertThat(Checker.of(parts[0]).check(history).verdict()).as(line).isEqualTo(Verdict.INVALID);
            assertThat(Checker.of(parts[0]).initial(initial).check(history).verdict())
                    .as(line)
                    .isEqualTo(Verdict.VALID);
        });
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Checker.of("counter").initial("a"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Checker.of("queue"))
                .withMessageContaining("cas-register");
    }

    /** Thirty concurrent enqueues, and a dequeue that no order explains. */
    private static List<String> hopeless(String key) {
        List<String> events = new ArrayList<>();
        for (String type : List.of("invoke", "ok")) {
            for (int process = 0; process < 30; process++) {
                events.add(process + " " + type + " enqueue [" + key + " " + process + "]");
            }
        }
        events.add("0 did dequeue [" + key + " -1]");
        return events;
    }

    private static History history(List<String> events) {
        return Script.of(events.toArray(String[]::new));
    }

    @Test
    void aTimeLimitGivesUnknownAndTheKey() {
        List<String> events = hopeless("hard");
        events.add(0, "0 did enqueue [easy 1]");
        CheckResult result = QUEUE.timeout(Duration.ofMillis(300)).check(history(events));
        assertThat(result.verdict()).isEqualTo(Verdict.UNKNOWN);
        // On a stalled machine the time may be up before the easy key is done.
        assertThat(result.summary()).matches("The search reached its time limit of 0.3 s, on key \"(hard|easy)\"");
    }

    @Test
    void hardKeysDoNotHideAnInvalidOne() {
        List<String> events = new ArrayList<>();
        for (int key = 0; key < 8; key++) {
            events.addAll(hopeless("hard" + key));
        }
        events.add("0 did dequeue [empty 1]");
        assertThat(QUEUE.check(history(events)).counterexample().key()).isEqualTo("\"empty\"");
    }

    @Test
    void anInterruptGivesUnknown() {
        Thread.currentThread().interrupt();
        CheckResult result = QUEUE.check(history(hopeless("hard")));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(result.summary()).isEqualTo("The search was interrupted, on key \"hard\"");
    }

    @Test
    void aSearchStopsAtItsShareOfMemory() {
        History history = history(hopeless("hard"));
        Search search = new ModelSearch<>(Pairing.of(history.events(), true).get(0), new Spec.Queue());
        var budget = new Budget(Thread.currentThread(), System.nanoTime() + (1L << 40), 1 << 20, Budget.UNLIMITED);
        assertThatThrownBy(() -> search.run(budget, false))
                .isInstanceOfSatisfying(
                        Budget.Spent.class, e -> assertThat(e.limit).isEqualTo(Budget.Limit.MEMORY));
    }

    @Test
    void aModelThatExhaustsTheHeapGivesUnknown() {
        var greedy = new Model<Integer, String>() {
            @Override
            public Integer initial() {
                return 0;
            }

            @Override
            public String operation(Call call) {
                return call.f();
            }

            @Override
            public Optional<Integer> step(Integer state, String operation) {
                return Optional.of(new long[Integer.MAX_VALUE].length);
            }
        };
        assertThat(Checker.of(greedy)
                        .independent()
                        .check(Script.of("0 did grow [k 1]"))
                        .summary())
                .contains("memory limit", "on key \"k\"");
    }
}
