package dev.hustings.checkers.linear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExplanationTest {
    private static CheckResult check(String model, String... events) {
        return Checker.of(model).check(Script.of(events));
    }

    private static List<String> context(CheckResult result) {
        return result.counterexample().context().stream()
                .map(entry -> entry.text() + ": " + entry.note())
                .toList();
    }

    @Test
    void aStaleReadNamesTheWriteThatItMissedHoweverLongAgo() {
        CheckResult result =
                check("register", "0 did write 1", "1 did write 2", "1 did read 2", "1 did read 2", "2 did read 1");
        assertThat(result.summary())
                .isEqualTo("The read 1 by process 2 is a stale read: it missed the write 2 by process 1,"
                        + " which completed before it began");
        assertThat(context(result))
                .containsExactly("write 1: the last write of 1", "write 2: the write that was missed");
        assertThat(result.counterexample().states()).containsExactly("2");
        assertThat(result.evidence().get(0))
                .isEqualTo(new Evidence(8, 9, List.of("n2"), "read 1 by process 2: a stale read"));
    }

    @Test
    void aReadOfNilIsARealObservation() {
        assertThat(check("register", "0 did write 1", "0 did read nil").summary())
                .contains("stale read");
    }

    @Test
    void aValueThatOnlyAFailedWriteHadIsUnwritten() {
        CheckResult result = check("register", "0 invoke write 7", "0 fail write 7", "1 did read 7", "0 did write 7");
        assertThat(result.summary()).endsWith("saw 7, which nothing had written");
        assertThat(context(result))
                .containsExactly("write 7: failed, so it must not take effect", "write 7: began too late");
    }

    @Test
    void twoSuccessfulSwapsOfOneValueConflict() {
        CheckResult result = check(
                "cas-register",
                "0 did write 1",
                "1 invoke cas [1 2]",
                "2 invoke cas [1 3]",
                "1 ok cas [1 2]",
                "2 ok cas [1 3]");
        assertThat(result.summary())
                .isEqualTo("The cas [1 3] by process 2 fits no order together with the cas [1 2] by process 1");
        assertThat(context(result)).contains("write 1: the last earlier source of 1");
    }

    @Test
    void aLockGrantedTwiceShowsItsHolder() {
        CheckResult result = check("mutex", "0 did acquire", "0 did release", "0 did acquire", "1 did acquire");
        assertThat(context(result)).containsExactly("release: the last to leave it free", "acquire: left it held");
        assertThat(result.counterexample().states()).containsExactly("held");
    }

    @Test
    void aStaleGetNamesTheAppendThatItMissed() {
        CheckResult result = check("kv", "0 did put \"a\"", "0 did append \"b\"", "1 did get \"a\"");
        assertThat(result.summary()).contains("stale read: it missed the append \"b\"");
        assertThat(result.counterexample().states()).containsExactly("\"ab\"");
    }

    private static History fracturedRead() {
        return Script.of(
                "0 invoke txn [[:write :a 1] [:write :b 1]]",
                "1 did txn [[:read :a 1] [:read :b nil]]",
                "0 ok txn [[:write :a 1] [:write :b 1]]");
    }

    @Test
    void aFracturedReadIsInvalidThoughEachRegisterIsFine() {
        CheckResult result = Checker.of("multi-register").check(fracturedRead());
        assertThat(result.verdict()).isEqualTo(Verdict.INVALID);
        assertThat(result.counterexample().stuck().invocation()).isEqualTo(1);
        assertThat(context(result)).singleElement().asString().contains("\"write\" \"b\" 1");
    }

    private static History busy() {
        return new Clients(Spec.CAS_REGISTER, 2000, 30, 5, 1, 0.05, 0).run(new Random(1));
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedAnomalyIsPickedOutOfThirtyClientsAndAHundredCrashes(Anomaly anomaly) {
        History history = anomaly.plantIn(busy());
        var why = Checker.of("cas-register").check(history).counterexample();
        assertThat(((Op) history.events().get(why.stuck().invocation())).process())
                .isGreaterThanOrEqualTo(Anomaly.FIRST);
        assertThat(why.context()).hasSize(3);
    }

    @Test
    void crashedOperationsDoNotHideAFaultFromTheGeneralSearch() {
        History history = new Clients(Spec.MULTI_REGISTER, 300, 3, 3, 1, 0.2, 0).run(new Random(1));
        List<Event> events = new ArrayList<>(history.events());
        for (Event event : fracturedRead().events()) {
            Op op = (Op) event;
            events.add(new Op(0, -1 - op.process(), op.type(), op.f(), 0L, op.value(), null, null));
        }
        CheckResult result = Checker.of("multi-register").check(new History(null, events));
        assertThat(result.counterexample().stuck().invocation()).isEqualTo(events.size() - 3);
    }

    @Test
    void crashedWritesAreCountedExactly() {
        Checker checker = Checker.of("cas-register");
        assertThat(checker.check(Anomaly.seenTimes(busy(), 3, 3)).verdict()).isEqualTo(Verdict.VALID);
        assertThat(checker.check(Anomaly.seenTimes(busy(), 3, 4)).verdict()).isEqualTo(Verdict.INVALID);
    }
}
