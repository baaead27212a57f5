package dev.hustings.nemesis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.nemesis.Step.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
    private static final Step NAME = new Step.Name(Map.of("old", "leader"), List.of());
    private static final Step ISOLATE = new Step.Isolate(List.of("old"));
    private static final Step KILL = new Step.Control(Action.KILL, List.of("n2"));
    private static final Step POWER_OFF = new Step.Control(Action.POWER_OFF, List.of("n2"));
    private static final Step PAUSE = new Step.Control(Action.PAUSE, List.of("n4"));
    private static final Step SLEEP = new Step.Sleep(Duration.ofSeconds(1));

    /** A system in which each pass over a script that has the cause fails with some probability. */
    private static final class Buggy implements Shrinker.Trial {
        final Predicate<List<Step>> cause;
        final double chance;
        final Random random;
        int runs;

        Buggy(Predicate<List<Step>> cause, double chance, long seed) {
            this.cause = cause;
            this.chance = chance;
            this.random = new Random(seed);
        }

        @Override
        public int failures(List<Step> script, int times) {
            runs += times;
            int loops = script.get(0) instanceof Step.Repeat loop ? loop.times() : 1;
            double any = cause.test(Scripts.flatten(script).toList()) ? 1 - Math.pow(1 - chance, loops) : 0;
            return (int) random.doubles(times).filter(draw -> draw < any).count();
        }

        @Override
        public double spent() {
            return runs / 400.0;
        }
    }

    private static List<Step> episodes(List<List<Step>> episodes) {
        List<Step> script = new ArrayList<>();
        for (List<Step> episode : episodes) {
            script.addAll(episode);
            script.addAll(Scripts.RECOVER);
        }
        return script;
    }

    private static boolean isolatesThenCrashes(List<Step> steps) {
        return steps.contains(ISOLATE)
                && steps.indexOf(ISOLATE) < Math.max(steps.lastIndexOf(KILL), steps.lastIndexOf(POWER_OFF));
    }

    @Test
    void keepsOnlyTheCauseInItsMildestForm() {
        List<Step> script = episodes(List.of(List.of(PAUSE, SLEEP), List.of(NAME, PAUSE, ISOLATE, SLEEP, POWER_OFF)));
        Shrinker.Result result = Shrinker.shrink(script, new Buggy(ShrinkerTest::isolatesThenCrashes, 1, 1))
                .orElseThrow();
        assertThat(Scripts.flatten(result.script()))
                .containsExactlyElementsOf(episodes(List.of(List.of(NAME, ISOLATE, KILL))));
        assertThat(result.failures()).isEqualTo(result.tries()).isEqualTo(10);
    }

    @Test
    void findsACauseThatSpansEpisodes() {
        List<Step> script = episodes(
                List.of(List.of(NAME, ISOLATE), List.of(PAUSE), List.of(SLEEP), List.of(PAUSE), List.of(KILL)));
        Shrinker.Result result = Shrinker.shrink(script, new Buggy(ShrinkerTest::isolatesThenCrashes, 1, 1))
                .orElseThrow();
        assertThat(Scripts.flatten(result.script()).filter(step -> step.kind() != null))
                .containsExactly(ISOLATE, KILL);
    }

    @Test
    void loopsAFlakyCauseUntilItIsReliable() {
        List<Step> script = episodes(List.of(List.of(NAME, PAUSE, ISOLATE, SLEEP, KILL)));
        for (int seed = 0; seed < 50; seed++) {
            var system = new Buggy(ShrinkerTest::isolatesThenCrashes, 0.3, seed);
            List<Step> minimal = Shrinker.shrink(script, system).orElseThrow().script();
            assertThat(system.failures(minimal, 1000)).as("seed %d", seed).isGreaterThan(900);
        }
    }

    @Test
    void saysSoWhenNothingFailsAgain() {
        assertThat(Shrinker.shrink(episodes(List.of(List.of(KILL))), new Buggy(steps -> false, 1, 1)))
                .isEmpty();
    }

    @Test
    void anInterruptedSearchGivesTheTriesThatItMade() {
        var once = new Shrinker.Trial() {
            boolean interrupted;

            @Override
            public int failures(List<Step> script, int times) {
                int failures = interrupted ? 0 : times;
                interrupted = true;
                return failures;
            }

            @Override
            public double spent() {
                return interrupted ? 1 : 0;
            }
        };
        Shrinker.Result result =
                Shrinker.shrink(episodes(List.of(List.of(PAUSE, KILL))), once).orElseThrow();
        assertThat(Scripts.flatten(result.script())).contains(PAUSE, KILL);
        assertThat(result.failures()).isEqualTo(result.tries()).isEqualTo(2);
    }

    @Test
    void expectationsAreLeftOutOfWhatIsShrunk() {
        Step expected = new Step.Call("write", "old", 0L, 1L, null, false, "not-ok", null);
        Step plain = new Step.Call("write", "old", 0L, 1L, null, false, null, null);
        Step leads = new Step.ExpectLeader("old");
        List<Step> script =
                List.of(ISOLATE, new Step.Repeat(2, List.of(expected, leads)), new Step.Repeat(2, List.of(leads)));
        assertThat(Scripts.withoutExpectations(script)).containsExactly(ISOLATE, new Step.Repeat(2, List.of(plain)));
    }

    @Test
    void repeatsTheStartOfAClusterThatFailsAsItStarts() {
        var random = new Random(1);
        var atStart = new Shrinker.Trial() {
            @Override
            public int failures(List<Step> script, int times) {
                int starts = 1
                        + (Scripts.faults(script) > 0 && script.get(0) instanceof Step.Repeat loop ? loop.times() : 0);
                return (int) random.doubles(times)
                        .filter(draw -> draw > Math.pow(0.6, starts))
                        .count();
            }

            @Override
            public double spent() {
                return 0;
            }
        };
        List<Step> minimal = Shrinker.shrink(List.of(Step.Await.of(Trigger.SETTLED)), atStart)
                .orElseThrow()
                .script();
        assertThat(atStart.failures(minimal, 1000)).isGreaterThan(900);
    }
}
