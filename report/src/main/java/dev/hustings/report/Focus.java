package dev.hustings.report;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Chooses what a page keeps of a run that is too large for it: whole stretches around the findings, and shorter ones
 * around the faults and the run's two ends.
 */
final class Focus {
    private static final int COST_BITS = 12;
    private static final int MAX_COST = (1 << COST_BITS) - 1;
    private static final long FARTHEST = Long.MAX_VALUE >> COST_BITS;

    private final BitSet cited = new BitSet();
    private final long[] findings;
    private final long[] landmarks;
    private final double landmarkWeight;

    Focus(Axis axis, List<CheckResult> checks) {
        boolean violated = false;
        for (CheckResult check : checks) {
            violated |= check.verdict() == Verdict.INVALID;
        }
        List<Long> found = new ArrayList<>();
        for (CheckResult check : checks) {
            if (check.verdict() == (violated ? Verdict.INVALID : Verdict.UNKNOWN)) {
                for (Evidence evidence : check.evidence()) {
                    found.addAll(List.of(evidence.from(), evidence.to()));
                }
            }
            Counterexample example = check.counterexample();
            if (example != null) {
                cited.set(example.stuck().invocation());
                for (Counterexample.Entry entry : example.context()) {
                    cited.set(entry.invocation());
                }
            }
        }
        List<Long> marks = new ArrayList<>(List.of(axis.start(), axis.end()));
        for (int i = 0; i < axis.events().size(); i++) {
            if (cited.get(i)) {
                found.add(axis.at(i));
            } else if (axis.events().get(i) instanceof Event.Fault) {
                marks.add(axis.at(i));
            }
        }
        findings = sorted(found);
        landmarks = sorted(marks);
        // Findings lie close together, so count them as one place, and give it twice the room of all landmarks.
        landmarkWeight = found.isEmpty() ? 1 : 2.0 * landmarks.length;
    }

    /** Whether a counterexample names the operation that this event invokes. */
    boolean cites(int event) {
        return cited.get(event);
    }

    /** What decides whether something is kept: its distance from what matters, and the room that it takes. */
    long rank(long from, long to, int cost) {
        long weighted = (long) (1 + landmarkWeight * distance(landmarks, from, to));
        long distance = Math.min(FARTHEST, Math.min(distance(findings, from, to), weighted));
        return (distance << COST_BITS) | Math.min(cost, MAX_COST);
    }

    /** The indexes of the nearest things whose costs fit the budget. */
    static BitSet nearest(long[] ranks, long budget) {
        long total = 0;
        for (long rank : ranks) {
            total += rank & MAX_COST;
        }
        BitSet kept = new BitSet();
        if (total <= budget) {
            kept.set(0, ranks.length);
            return kept;
        }
        // The widest reach that fits. What lies exactly at its edge shares the rest, the earliest first.
        long reach = 0;
        long rest = budget;
        for (long step = (FARTHEST + 1) / 2; step > 0; step /= 2) {
            long cost = costWithin(ranks, reach + step);
            if (cost <= budget) {
                reach += step;
                rest = budget - cost;
            }
        }
        for (int i = 0; i < ranks.length; i++) {
            long distance = ranks[i] >> COST_BITS;
            rest -= distance == reach ? ranks[i] & MAX_COST : 0;
            kept.set(i, distance < reach || (distance == reach && rest >= 0));
        }
        return kept;
    }

    private static long costWithin(long[] ranks, long reach) {
        long cost = 0;
        for (long rank : ranks) {
            cost += (rank >> COST_BITS) < reach ? rank & MAX_COST : 0;
        }
        return cost;
    }

    private static long distance(long[] points, long from, long to) {
        int next = Arrays.binarySearch(points, from);
        next = next < 0 ? -next - 1 : next;
        long after = next < points.length ? Math.max(0, points[next] - to) : FARTHEST;
        return next > 0 ? Math.min(after, from - points[next - 1]) : after;
    }

    private static long[] sorted(List<Long> times) {
        long[] array = new long[times.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = times.get(i);
        }
        Arrays.sort(array);
        return array;
    }
}
