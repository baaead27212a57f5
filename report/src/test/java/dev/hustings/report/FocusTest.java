package dev.hustings.report;

import static dev.hustings.report.Story.MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FocusTest {
    private final Story story = Stories.twoLeaders();
    private final Focus focus = new Focus(Axis.of(story.history()), story.checks);

    @Test
    void keepsAnUnbrokenStretchAroundTheViolationAndALittleAroundFaults() {
        long[] ranks = LongStream.range(0, 20_000)
                .map(ms -> focus.rank(ms * MS, ms * MS, 1))
                .toArray();
        BitSet kept = Focus.nearest(ranks, 1000);
        assertThat(kept.cardinality()).isEqualTo(1000);
        assertThat(kept.get(11_800, 12_400).cardinality()).isEqualTo(600);
        assertThat(kept.get(14_980, 15_020).cardinality()).isEqualTo(40);
        assertThat(kept.get(1000, 11_000).isEmpty()).isTrue();
    }

    @Test
    void prefersWhatSpansTheViolationHoweverEarlyItBegan() {
        long[] ranks = {focus.rank(11_999 * MS, 12_000 * MS, 1), focus.rank(1000 * MS, 19_000 * MS, 1)};
        assertThat(Focus.nearest(ranks, 1).stream()).containsExactly(1);
    }

    @Test
    void fillsTheBudgetAndNeverPassesIt() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int[] costs = random.ints(200, 1, 2000).toArray();
            long[] ranks = new long[costs.length];
            for (int i = 0; i < ranks.length; i++) {
                long time = random.nextInt(1 + round % 30) * MS * 700;
                ranks[i] = focus.rank(time, time, costs[i]);
            }
            long budget = random.nextInt(100_000);
            assertThat(Focus.nearest(ranks, budget).stream()
                            .mapToLong(i -> costs[i])
                            .sum())
                    .isBetween(budget - 2000, budget);
        }
    }
}
