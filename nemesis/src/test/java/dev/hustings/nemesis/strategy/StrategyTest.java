package dev.hustings.nemesis.strategy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Clusters;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StrategyTest {
    private static final Set<FaultKind> ALL = Set.of(FaultKind.values());

    /** Asks for episodes, and tells the strategy that each fault took effect. */
    private static List<Step> play(Strategy strategy, Header header, int episodes) {
        ClusterState state = Clusters.led(header, "n1");
        List<Step> script = new ArrayList<>();
        for (int i = 0; i < episodes; i++) {
            for (Step step : strategy.next(state)) {
                script.add(step);
                strategy.observe(new Event.Fault(0, script.size(), step.kind(), "", List.of(), ""), state);
                strategy.observe(new Event.Effect(0, script.size(), Map.of("done", 1L)), state);
            }
        }
        return script;
    }

    @Test
    void usesEveryKindThatIsAskedForSoonAndNoOther() {
        for (int mask = 1; mask < 64; mask++) {
            int bits = mask;
            List<FaultKind> all = Arrays.asList(FaultKind.values());
            Set<FaultKind> kinds = all.stream()
                    .filter(kind -> (bits >> all.indexOf(kind) & 1) == 1)
                    .collect(Collectors.toSet());
            for (int size : new int[] {2, 5}) {
                Header header = Clusters.header(kinds, Clusters.system("n", size));
                assertThat(Scripts.kinds(play(new Guided(header, new Random(mask)), header, 6)))
                        .isEqualTo(kinds);
                assertThat(Scripts.kinds(play(new Guided(header, new Random(mask)), header, 20)))
                        .isEqualTo(kinds);
            }
        }
    }

    @Test
    void namesEveryNodeBeforeItIsUsed() {
        for (int size = 1; size <= 9; size++) {
            Header header = Clusters.header(ALL, Clusters.system("n", size), Clusters.system("zk", 3));
            var cast = new Cast(header, new Random(size));
            ClusterState state = Clusters.led(header, "n1");
            for (Step step : play(new Guided(header, new Random(size)), header, 200)) {
                Optional<List<List<String>>> nodes = cast.resolve(Scripts.words(step), state);
                assertThat(nodes.isPresent() || size == 1).as("%s", step).isTrue();
                Scripts.gives(step).forEach(name -> cast.name(name, Optional.of("n1")));
            }
        }
    }

    @Test
    void theSeedDecidesTheScript() {
        Header header = Clusters.header(ALL, Clusters.system("n", 5));
        List<Step> script = play(new Guided(header, new Random(7)), header, 30);
        assertThat(play(new Guided(header, new Random(7)), header, 30)).isEqualTo(script);
        assertThat(play(new Guided(header, new Random(8)), header, 30)).isNotEqualTo(script);
    }

    @Test
    void theBaselineActsOnEachKindOnceAnIntervalOnAverage() {
        Header header = Clusters.header(ALL, Clusters.system("n", 5));
        List<Step> script = play(new FixedInterval(header, Duration.ofSeconds(10), new Random(1)), header, 6000);
        long seconds = script.stream()
                        .filter(Step.Sleep.class::isInstance)
                        .mapToLong(step -> ((Step.Sleep) step).duration().toMillis())
                        .sum()
                / 1000;
        assertThat(seconds).isBetween(9500L, 10_500L);
        assertThat(Scripts.faults(script)).isBetween(2990L, 3010L);
        assertThat(Scripts.kinds(script)).isEqualTo(ALL);
    }
}
