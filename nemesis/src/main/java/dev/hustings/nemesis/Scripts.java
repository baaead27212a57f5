package dev.hustings.nemesis;

import dev.hustings.history.FaultKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about steps and scripts. */
public final class Scripts {
    /** How an episode of a random run ends. */
    public static final List<Step> RECOVER = List.of(new Step.Heal(Step.Scope.ALL), Step.Await.of(Trigger.SETTLED));

    private Scripts() {}

    /** Every step, those in loops included. */
    public static Stream<Step> flatten(List<Step> script) {
        return script.stream()
                .flatMap(step -> step instanceof Step.Repeat loop ? flatten(loop.steps()) : Stream.of(step));
    }

    public static Set<FaultKind> kinds(List<Step> script) {
        Set<FaultKind> kinds = EnumSet.noneOf(FaultKind.class);
        flatten(script).map(Step::kind).filter(Objects::nonNull).forEach(kinds::add);
        return kinds;
    }

    /** How many of the script's lines are faults. */
    public static long faults(List<Step> script) {
        return flatten(script)
                .filter(step -> step.kind() != null || step instanceof Step.Inject)
                .count();
    }

    /** The groups of words by which a step names nodes. */
    public static List<List<String>> words(Step step) {
        if (step instanceof Step.Isolate s) {
            return List.of(s.nodes());
        } else if (step instanceof Step.Partition s) {
            return s.groups();
        } else if (step instanceof Step.Links s) {
            return s.pairs();
        } else if (step instanceof Step.Impair s) {
            return List.of(s.route().from(), s.route().to());
        } else if (step instanceof Step.Flap s) {
            return List.of(s.route().from(), s.route().to());
        } else if (step instanceof Step.HealRoute s) {
            return List.of(s.route().from(), s.route().to());
        } else if (step instanceof Step.Control s) {
            return List.of(s.nodes());
        } else if (step instanceof Step.Skew s) {
            return List.of(s.nodes());
        } else if (step instanceof Step.Sync s) {
            return List.of(s.nodes());
        } else if (step instanceof Step.Truncate s) {
            return singly(s.node());
        } else if (step instanceof Step.FlipBit s) {
            return singly(s.node());
        } else if (step instanceof Step.Inject s) {
            return singly(s.node());
        } else if (step instanceof Step.Exec s) {
            return singly(s.node());
        } else if (step instanceof Step.Call s) {
            return singly(s.node());
        } else if (step instanceof Step.ExpectLeader s) {
            return singly(s.node());
        } else if (step instanceof Step.Await s && s.node() != null) {
            return singly(s.node());
        } else if (step instanceof Step.ExpectElection s) {
            String winner = s.winner();
            return winner == null || winner.equals(Step.ExpectElection.NOBODY)
                    ? singly(s.stood())
                    : singly(s.stood(), winner);
        } else if (step instanceof Step.Name s) {
            List<List<String>> groups = new ArrayList<>();
            s.names().values().forEach(word -> groups.add(List.of(word)));
            groups.add(s.except());
            return groups;
        }
        return List.of();
    }

    /** The names that a step gives. */
    public static Set<String> gives(Step step) {
        if (step instanceof Step.Await s && s.as() != null) {
            return Set.of(s.as());
        }
        return step instanceof Step.Name s ? s.names().keySet() : Set.of();
    }

    /** The script without the names that no later step uses. */
    public static List<Step> withoutUnusedNames(List<Step> script) {
        Set<String> used = new HashSet<>();
        Deque<Step> kept = new ArrayDeque<>();
        for (int i = script.size() - 1; i >= 0; i--) {
            Step step = script.get(i);
            if (step instanceof Step.Name s) {
                Map<String, String> names = new LinkedHashMap<>(s.names());
                // A leader that is named keeps the others from being it.
                boolean anyUsed = names.keySet().stream().anyMatch(used::contains);
                names.entrySet()
                        .removeIf(name -> !used.contains(name.getKey())
                                && !(anyUsed && name.getValue().endsWith(Cast.LEADER)));
                if (names.isEmpty()) {
                    continue;
                }
                step = new Step.Name(names, s.except());
            } else if (step instanceof Step.Await s && s.as() != null && !used.contains(s.as())) {
                step = new Step.Await(s.trigger(), s.node(), s.pattern(), null, s.limit(), s.optional());
            }
            used.removeAll(gives(step));
            flatten(List.of(step)).flatMap(each -> words(each).stream()).forEach(used::addAll);
            kept.addFirst(step);
        }
        return List.copyOf(kept);
    }

    /** The script with nothing expected, since a part of it, or a loop over it, may rightly come out otherwise. */
    public static List<Step> withoutExpectations(List<Step> script) {
        List<Step> kept = new ArrayList<>();
        for (Step step : script) {
            if (step instanceof Step.Repeat loop) {
                kept.add(new Step.Repeat(loop.times(), withoutExpectations(loop.steps())));
            } else if (step instanceof Step.Call s) {
                kept.add(new Step.Call(s.f(), s.node(), s.key(), s.value(), s.timeout(), s.background(), null, null));
            } else if (!(step instanceof Step.ExpectLeader || step instanceof Step.ExpectElection)) {
                kept.add(step);
            }
        }
        kept.removeIf(step -> step instanceof Step.Repeat loop && loop.steps().isEmpty());
        return kept;
    }

    private static List<List<String>> singly(String... words) {
        return Stream.of(words).map(List::of).toList();
    }
}
