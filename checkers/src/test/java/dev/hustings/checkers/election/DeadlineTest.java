package dev.hustings.checkers.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.SystemInfo.Feature;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadlineTest {
    private static final int TRIALS = 2_000_000;

    private static long defaultDeadline(Story story) {
        story.electWithin = null;
        return story.monitor().deadline().toMillis();
    }

    @Test
    void theDefaultDeadlinesAreThoseThatTheDocsState() {
        assertThat(defaultDeadline(new Story(3))).isEqualTo(1000 + 18 * 300);
        assertThat(defaultDeadline(new Story(5))).isEqualTo(1000 + 28 * 300);
        assertThat(defaultDeadline(new Story(7))).isEqualTo(1000 + 38 * 300);
        assertThat(defaultDeadline(new Story(3).with(Feature.PRE_VOTE))).isEqualTo(1000 + 9 * 300);
        assertThat(defaultDeadline(new Story(5).with(Feature.PRE_VOTE))).isEqualTo(1000 + 10 * 300);
        assertThat(defaultDeadline(new Story(7).with(Feature.PRE_VOTE))).isEqualTo(1000 + 11 * 300);
        assertThat(defaultDeadline(Story.lease())).isEqualTo(1000 + (3 + 18) * 300);
    }

    /**
     * The worst calm state, played out: a bare majority, of which only the first can win, and every new term resets
     * every timer. The bundled node does not reset them, so its simulation cannot show this.
     */
    @ParameterizedTest
    @ValueSource(ints = {3, 5, 7})
    void theWorstCaseOverrunsAboutOnceInAMillion(int size) {
        double allowed = (defaultDeadline(new Story(size)) - 1000) / 300.0 - 2;
        SplittableRandom random = new SplittableRandom(size);
        int late = 0;
        int pastHalf = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double timeouts = timeoutsToElect(size / 2 + 1, random);
            late += timeouts > allowed ? 1 : 0;
            pastHalf += timeouts > allowed / 2 ? 1 : 0;
        }
        assertThat(late).isLessThanOrEqualTo(8);
        assertThat(pastHalf).as("half the deadline would not do").isGreaterThan(500);
    }

    private static double timeoutsToElect(int voters, SplittableRandom random) {
        double delay = 0.02;
        for (double time = 0; ; ) {
            double able = random.nextDouble(0.5, 1);
            double stale = 1;
            for (int voter = 1; voter < voters; voter++) {
                stale = Math.min(stale, random.nextDouble(0.5, 1));
            }
            time += Math.min(able, stale) + delay;
            if (able + delay < stale) {
                return time;
            }
        }
    }
}
