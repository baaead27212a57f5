package dev.hustings.checkers.linear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checker against brute force. {@code -Dhustings.cases=N} sets the number of histories for each model. */
class AgreementTest {
    static final int CASES = Integer.getInteger("hustings.cases", 3_000);

    private static final Set<Spec> REGISTERS = Set.of(Spec.REGISTER, Spec.CAS_REGISTER, Spec.MUTEX);

    static Random random(int seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithBruteForce(Spec spec) {
        int invalid = 0;
        int invalidWithCrashes = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Random random = random(seed);
            History history = Clients.small(spec, random).run(random);
            var oracle = new Oracle(spec, history);
            Analysis analysis = spec.checker().analyze(history);
            boolean valid = oracle.isLinearizable();
            assertThat(analysis.result().verdict())
                    .as("seed %d", seed)
                    .isEqualTo(valid ? Verdict.VALID : Verdict.INVALID);
            if (valid) {
                assertThat(oracle.confirms(analysis.order()))
                        .as("the order, seed %d", seed)
                        .isTrue();
                continue;
            }
            Counterexample why = analysis.result().counterexample();
            assertThat(oracle.canPlaceAllThatCompleteBy(why.stuck().completion()))
                    .as("stuck too soon, seed %d", seed)
                    .isFalse();
            assertThat(why.states()).as("seed %d", seed).isNotEmpty();
            boolean allShown = why.context().size() < Explanation.MAX_SHOWN
                    && !analysis.result().summary().contains("only the nearest");
            if (REGISTERS.contains(spec) && allShown) {
                Set<Integer> shown = new HashSet<>(Set.of(why.stuck().invocation()));
                why.context().forEach(entry -> shown.add(entry.invocation()));
                assertThat(oracle.canPlaceOnly(shown, why.stuck().completion()))
                        .as("what is shown proves nothing, seed %d", seed)
                        .isFalse();
            }
            invalid++;
            invalidWithCrashes += history.events().stream().anyMatch(e -> ((Op) e).type() == Op.Type.INFO) ? 1 : 0;
        }
        System.out.printf(
                "%s: %d cases, %d invalid, %d of those with crashes%n", spec, CASES, invalid, invalidWithCrashes);
        assertThat(invalid).isBetween(CASES / 8, CASES * 7 / 8);
        assertThat(invalidWithCrashes).isGreaterThan(CASES / 20);
    }

    /** Reads of the initial state that stay open throughout push the other operations across the 64th slot. */
    @ParameterizedTest
    @EnumSource(names = {"CAS_REGISTER", "KV"})
    void hasNoLimitOnOpenOperations(Spec spec) {
        String f = spec == Spec.KV ? "get" : "read";
        for (int seed = 0; seed < CASES / 4; seed++) {
            Random random = random(seed);
            History history = Clients.small(spec, random).run(random);
            List<Event> padded = new ArrayList<>(history.events());
            for (int process = 1000; process < 1062 + seed % 2 * 64; process++) {
                padded.add(0, new Op(0, process, Op.Type.INVOKE, f, 0L, null, null, null));
                padded.add(new Op(0, process, Op.Type.OK, f, 0L, spec.initial, null, null));
            }
            assertThat(spec.checker().check(new History(null, padded)).verdict())
                    .as("seed %d", seed)
                    .isEqualTo(new Oracle(spec, history).isLinearizable() ? Verdict.VALID : Verdict.INVALID);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"REGISTER", "CAS_REGISTER", "MUTEX"})
    void findsAnOrderForLongHistoriesOfARightStore(Spec spec) {
        for (int seed = 0; seed < CASES / 100; seed++) {
            Random random = random(seed);
            var clients = new Clients(
                    spec,
                    400,
                    2 + random.nextInt(20),
                    2 + random.nextInt(12),
                    1 + seed % 2,
                    random.nextInt(4) * 0.05,
                    0);
            History history = clients.run(random);
            Analysis analysis = spec.checker().analyze(history);
            assertThat(analysis.result().verdict()).as("seed %d", seed).isEqualTo(Verdict.VALID);
            assertThat(new Oracle(spec, history).confirms(analysis.order()))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }
}
