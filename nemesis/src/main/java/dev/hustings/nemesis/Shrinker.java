package dev.hustings.nemesis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds a short script that still fails. Real processes are not deterministic, so a script is tried in a loop, and is
 * kept only if it fails every one of several tries: luck must strike each time to fool it.
 */
public final class Shrinker {
    private static final int TRIES = 2;
    private static final int[] LOOPS = {2, 8};
    /** In a script of so few parts most are needed, and dropping several at once is a waste of tries. */
    private static final int SHORT = 16;

    private static final int FINAL_TRIES = 10;
    private static final int MAX_LOOPS = 300;
    private static final Step KILL_ALL = new Step.Control(Step.Action.KILL, List.of(Cast.ALL));

    /** Runs scripts. */
    public interface Trial {
        /** Runs the script this many times, and says how many failed. */
        int failures(List<Step> script, int times);

        /** The share of the budget that is spent, from 0 up. */
        double spent();
    }

    /** A script, and how often it failed when last tried. */
    public record Result(List<Step> script, int failures, int tries) {}

    private final Trial trial;
    private int loops;
    /** The last script that was kept, which is the answer if the budget ends before another has been measured. */
    private Result best = new Result(List.of(), 0, 0);

    private Shrinker(Trial trial) {
        this.trial = trial;
    }

    /** Empty if no part of the script, nor all of it, fails again. */
    public static Optional<Result> shrink(List<Step> script, Trial trial) {
        var shrinker = new Shrinker(trial);
        return shrinker.reproduce(script).map(shrinker::reduce).map(shrinker::confirm);
    }

    /** A run stops at its violation, so the cause is most likely in its last episode or two. */
    private Optional<List<Step>> reproduce(List<Step> script) {
        List<List<Step>> episodes = episodes(script);
        int n = episodes.size();
        List<List<Step>> suspects = Stream.of(
                        episodes.subList(Math.max(0, n - 1), n),
                        episodes.subList(Math.max(0, n - 2), Math.max(0, n - 1)),
                        episodes.subList(Math.max(0, n - 3), n),
                        episodes)
                .map(some -> some.stream().flatMap(List::stream).toList())
                .filter(steps -> (!steps.isEmpty() || script.isEmpty()) && namesAreGiven(steps, script))
                .distinct()
                .toList();
        for (int round = 0; round < 2; round++) {
            for (List<Step> suspect : suspects) {
                for (int count : LOOPS) {
                    // Long scripts cost too much to loop before the short ones have had every chance.
                    loops = Math.max(1, count * (round + 1) / episodes(suspect).size());
                    if (trial.spent() >= 1) {
                        return Optional.empty();
                    }
                    int failures = trial.failures(looped(suspect, loops), TRIES);
                    if (failures > 0) {
                        best = new Result(looped(suspect, loops), failures, TRIES);
                        loops *= failures < TRIES ? 2 : 1;
                        return Optional.of(suspect);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private List<Step> reduce(List<Step> script) {
        List<List<Step>> episodes = drop(episodes(script), script);
        List<Step> steps = episodes.stream().flatMap(List::stream).toList();
        // A loop heals anyway, so there is no point in trying without.
        steps = endsHealed(steps) ? steps.subList(0, steps.size() - Scripts.RECOVER.size()) : steps;
        steps = drop(steps.stream().map(List::of).toList(), script).stream()
                .flatMap(List::stream)
                .toList();
        for (int i = 0; i < steps.size(); i++) {
            for (Step simpler : simpler(steps.get(i))) {
                List<Step> candidate = new ArrayList<>(steps);
                candidate.set(i, simpler);
                if (fails(candidate)) {
                    steps = candidate;
                    break;
                }
            }
        }
        return Scripts.withoutUnusedNames(steps);
    }

    /** Delta debugging: drops runs of parts, long ones first, while the rest still fails. */
    private List<List<Step>> drop(List<List<Step>> parts, List<Step> original) {
        for (int length = parts.size() > SHORT ? parts.size() / 2 : 1; length > 0; length /= 2) {
            for (int end = parts.size(); end >= length; end--) {
                List<List<Step>> rest = new ArrayList<>(parts);
                List<List<Step>> dropped = rest.subList(end - length, end);
                boolean worthIt = dropped.stream().flatMap(List::stream).anyMatch(Shrinker::isWorthDropping);
                dropped.clear();
                List<Step> candidate = rest.stream().flatMap(List::stream).toList();
                if (worthIt && namesAreGiven(candidate, original) && fails(candidate)) {
                    parts = rest;
                }
                end -= length - 1;
            }
        }
        return parts;
    }

    /** A name goes by itself once unused. A trigger costs no time, and without it only luck would keep the timing. */
    private static boolean isWorthDropping(Step step) {
        return !(step instanceof Step.Name || step instanceof Step.Await);
    }

    private boolean fails(List<Step> candidate) {
        // The last third of the budget is kept for measuring the result.
        List<Step> script = looped(candidate, loops);
        boolean failed = trial.spent() < 0.66 && trial.failures(script, TRIES) == TRIES;
        best = failed ? new Result(script, TRIES, TRIES) : best;
        return failed;
    }

    /** A run stops when it fails, so more loops cost time only where the bug is gone. */
    private Result confirm(List<Step> steps) {
        List<Step> body = steps;
        for (int count = loops * 3; count <= MAX_LOOPS && best.failures() < FINAL_TRIES; count *= 3) {
            List<Step> script = looped(body, count);
            int failures = 0;
            for (int tries = TRIES; tries <= FINAL_TRIES && failures == tries - TRIES; tries += TRIES) {
                failures += trial.failures(script, TRIES);
                if (trial.spent() >= 1 && failures < tries) {
                    return best; // these tries were cut short, and say nothing
                }
                best = failures > 0 ? new Result(script, failures, tries) : best;
            }
            // What fails now and then without any fault does so as the cluster starts, which a loop does not repeat.
            body = Scripts.faults(body) > 0
                    ? body
                    : Stream.concat(body.stream(), Stream.of(KILL_ALL)).toList();
        }
        return best;
    }

    private static List<Step> looped(List<Step> steps, int times) {
        List<Step> body = new ArrayList<>(steps);
        if (!endsHealed(steps)) {
            body.addAll(Scripts.RECOVER);
        }
        return times == 1 ? body : List.of(new Step.Repeat(times, body));
    }

    private static boolean endsHealed(List<Step> steps) {
        return steps.subList(Math.max(0, steps.size() - Scripts.RECOVER.size()), steps.size())
                .equals(Scripts.RECOVER);
    }

    /** Splits a script where it has healed everything, and unwraps a loop around the whole. */
    private static List<List<Step>> episodes(List<Step> script) {
        if (script.size() == 1 && script.get(0) instanceof Step.Repeat loop) {
            return episodes(loop.steps());
        }
        List<List<Step>> episodes = new ArrayList<>();
        int start = 0;
        for (int end = 2; end <= script.size(); end++) {
            if (endsHealed(script.subList(start, end))) {
                episodes.add(script.subList(start, end));
                start = end;
            }
        }
        if (start < script.size() || episodes.isEmpty()) {
            episodes.add(script.subList(start, script.size()));
        }
        return episodes;
    }

    /** Whether each name that the original script gave is, in this one, still given before it is used. */
    private static boolean namesAreGiven(List<Step> steps, List<Step> original) {
        Set<String> missing = new HashSet<>();
        Scripts.flatten(original).map(Scripts::gives).forEach(missing::addAll);
        for (Step step : Scripts.flatten(steps).toList()) {
            if (Scripts.words(step).stream().flatMap(List::stream).anyMatch(missing::contains)) {
                return false;
            }
            missing.removeAll(Scripts.gives(step));
        }
        return true;
    }

    /** Milder forms of a step, the mildest first. */
    private static List<Step> simpler(Step step) {
        if (step instanceof Step.Sleep s && s.duration().toMillis() >= 200) {
            return List.of(new Step.Sleep(Duration.ofMillis(s.duration().toMillis() / 2)));
        } else if (step instanceof Step.Control s && s.action() == Step.Action.POWER_OFF) {
            return List.of(new Step.Control(Step.Action.KILL, s.nodes()));
        } else if (step instanceof Step.Control s
                && s.kind() != null
                && s.nodes().size() > 1) {
            return List.of(new Step.Control(s.action(), s.nodes().subList(0, 1)));
        } else if (step instanceof Step.Isolate s && s.nodes().size() > 1) {
            return List.of(new Step.Isolate(s.nodes().subList(0, 1)));
        } else if (step instanceof Step.Impair s && s.impairment() instanceof Impairment.Hold) {
            return List.of(new Step.Impair(s.route(), new Impairment.Cut()));
        } else if (step instanceof Step.Skew s && s.strobe() != null) {
            return List.of(new Step.Skew(s.nodes(), s.jump(), s.rate(), null));
        } else if (step instanceof Step.Repeat s && s.times() > 1) {
            return List.of(new Step.Repeat(1, s.steps()));
        }
        return List.of();
    }
}
