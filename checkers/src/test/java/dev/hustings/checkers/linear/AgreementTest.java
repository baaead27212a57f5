package dev.hustings.checkers.linear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checker against brute force. {@code -Dhustings.cases=N} sets the number of histories for each model. */
class AgreementTest {
    static final int CASES = Integer.getInteger("hustings.cases", 3_000);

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
            invalid++;
            invalidWithCrashes += history.events().stream().anyMatch(e -> ((Op) e).type() == Op.Type.INFO) ? 1 : 0;
        }
        System.out.printf(
                "%s: %d cases, %d invalid, %d of those with crashes%n", spec, CASES, invalid, invalidWithCrashes);
        assertThat(invalid).isBetween(CASES / 8, CASES * 7 / 8);
        assertThat(invalidWithCrashes).isGreaterThan(CASES / 20);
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
