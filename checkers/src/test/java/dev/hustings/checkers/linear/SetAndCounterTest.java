package dev.hustings.checkers.linear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.history.Event.Op;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SetAndCounterTest {
    private static CheckResult run(String model, List<Event> events) {
        var header = new Header(
                "run", 1, Instant.EPOCH, List.of(), model, true, true, Set.of(), null, CheckSettings.DEFAULT);
        return OperationChecks.of(new History(header, events)).get(0);
    }

    private static List<Event> healedThen(String... finalReads) {
        List<Event> events = new ArrayList<>(
                Script.of("0 did add 1", "3 did read [1]", "1 did add 2").events());
        events.add(new Event.Mark(0, Turn.HEALED, ""));
        events.addAll(Script.of(finalReads).events());
        events.add(new Event.Mark(0, Turn.ENDED, ""));
        return events;
    }

    @Test
    void anElementIsLostOnlyIfEveryNodesFinalReadLacksIt() {
        assertThat(run("set", healedThen("0 did read [1 2]", "1 did read [2]")).verdict())
                .isEqualTo(Verdict.VALID);
        CheckResult lost = run("set", healedThen("0 did read [1 2]", "0 did read [2]", "1 did read [2]"));
        assertThat(lost.name()).isEqualTo("set");
        assertThat(lost.summary()).isEqualTo("The final read lacks 1 acknowledged element: [1]");
        assertThat(lost.counterexample().context()).singleElement().returns("add 1", entry -> entry.text());
    }

    @Test
    void nothingIsLostWhileALaterReadCouldShowIt() {
        List<Event> events = healedThen("0 did read []");
        assertThat(run("set", events.subList(0, events.size() - 1)).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(run("set", events).verdict()).isEqualTo(Verdict.INVALID);
    }

    @Test
    void aRunWhoseFinalReadsAllFailedProvesNoLossAndNoSafety() {
        assertThat(run("set", healedThen("0 invoke read", "0 fail read")).verdict())
                .isEqualTo(Verdict.UNKNOWN);
        assertThat(Checker.of("set").check(Script.of("0 did add 1")).verdict()).isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void aPhantomIsInvalidAtOnce() {
        assertThat(run(
                                "set",
                                Script.of("0 invoke add 1", "0 fail add 1", "0 did read [1]")
                                        .events())
                        .summary())
                .isEqualTo("A read shows 1 element that nobody had added: [1]");
    }

    @Test
    void aRunIsSkippedWithoutOperationsAndUnknownWithImpossibleOnes() {
        assertThat(run("set", List.of()).verdict()).isEqualTo(Verdict.SKIPPED);
        assertThat(run("cas-register", Script.of("0 ok read 1").events()).verdict())
                .isEqualTo(Verdict.UNKNOWN);
        assertThat(run("queue", Script.of("0 did read 1").events()).verdict()).isEqualTo(Verdict.UNKNOWN);
    }

    /** Random adds, some of which overlap the one read. Its result is left to the caller. */
    private record Adds(List<Event> events, int readEnd, List<Long> certain, List<Long> possible) {
        static Adds random(Random random, LongStream amounts) {
            List<Event> events =
                    new ArrayList<>(List.of(op(0, Op.Type.INVOKE, "read", null), op(0, Op.Type.OK, "read", null)));
            int process = 0;
            for (long amount : amounts.toArray()) {
                int begin = random.nextInt(random.nextInt(events.size() + 1) + 1);
                events.add(begin, op(++process, Op.Type.INVOKE, "add", amount));
                Op.Type type = List.of(Op.Type.OK, Op.Type.OK, Op.Type.FAIL, Op.Type.INFO)
                        .get(random.nextInt(4));
                events.add(
                        begin + 1 + random.nextInt(Math.min(3, events.size() - begin)),
                        op(process, type, "add", amount));
            }
            int readBegin = events.indexOf(op(0, Op.Type.INVOKE, "read", null));
            int readEnd = events.indexOf(op(0, Op.Type.OK, "read", null));
            var adds = new Adds(events, readEnd, new ArrayList<>(), new ArrayList<>());
            Map<Integer, Integer> begins = new HashMap<>();
            for (int index = 0; index < events.size(); index++) {
                Op op = (Op) events.get(index);
                begins.putIfAbsent(op.process(), index);
                if (op.process() > 0
                        && (op.type() == Op.Type.OK || op.type() == Op.Type.INFO)
                        && begins.get(op.process()) < readEnd) {
                    (op.type() == Op.Type.OK && index < readBegin ? adds.certain : adds.possible)
                            .add((Long) op.value());
                }
            }
            return adds;
        }

        /** Every choice of the adds that the read may reflect. */
        List<List<Long>> choices() {
            List<List<Long>> choices = new ArrayList<>();
            for (int mask = 0; mask < 1 << possible.size(); mask++) {
                List<Long> choice = new ArrayList<>(certain);
                for (int i = 0; i < possible.size(); i++) {
                    if ((mask >> i & 1) != 0) {
                        choice.add(possible.get(i));
                    }
                }
                choices.add(choice);
            }
            return choices;
        }

        Verdict verdict(String model, Object result) {
            events.set(readEnd, op(0, Op.Type.OK, "read", result));
            return Checker.of(model).check(new History(null, events)).verdict();
        }

        private static Op op(int process, Op.Type type, String f, Object value) {
            return new Op(0, process, type, f, null, value, null, null);
        }
    }

    @Test
    void theSetCheckAgreesWithBruteForce() {
        int invalid = 0;
        for (int seed = 0; seed < AgreementTest.CASES; seed++) {
            Random random = AgreementTest.random(seed);
            Adds adds = Adds.random(random, random.longs(6, 0, 6));
            Set<Long> read = new HashSet<>(
                    adds.choices().get(random.nextInt(adds.choices().size())));
            long flipped = random.nextInt(7);
            if (!read.remove(flipped)) {
                read.add(flipped);
            }
            boolean valid = adds.choices().stream().map(HashSet::new).anyMatch(read::equals);
            assertThat(adds.verdict("set", read))
                    .as("seed %d", seed)
                    .isEqualTo(valid ? Verdict.VALID : Verdict.INVALID);
            invalid += valid ? 0 : 1;
        }
        assertThat(invalid).isBetween(AgreementTest.CASES / 8, AgreementTest.CASES * 7 / 8);
    }

    @Test
    void theCountersBoundsAgreeWithBruteForce() {
        int invalid = 0;
        for (int seed = 0; seed < AgreementTest.CASES; seed++) {
            Random random = AgreementTest.random(seed);
            Adds adds = Adds.random(random, random.longs(6, -2, 4));
            var sums = adds.choices().stream()
                    .mapToLong(
                            choice -> choice.stream().mapToLong(Long::longValue).sum())
                    .summaryStatistics();
            long read = random.nextLong(sums.getMin() - 2, sums.getMax() + 3);
            boolean valid = read >= sums.getMin() && read <= sums.getMax();
            assertThat(adds.verdict("counter", read))
                    .as("seed %d", seed)
                    .isEqualTo(valid ? Verdict.VALID : Verdict.INVALID);
            invalid += valid ? 0 : 1;
        }
        assertThat(invalid).isBetween(AgreementTest.CASES / 8, AgreementTest.CASES * 7 / 8);
    }

    @Test
    void anInterruptedRunHasNoFinalRead() {
        List<Event> events = healedThen("0 did read []");
        assertThat(run("set", events).verdict()).isEqualTo(Verdict.INVALID);
        events.add(events.size() - 1, new Event.Mark(0, Turn.INTERRUPTED, ""));
        assertThat(run("set", events).verdict()).isEqualTo(Verdict.UNKNOWN);
    }
}
