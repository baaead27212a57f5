package dev.hustings.harness.script;

import dev.hustings.harness.scenario.ScriptWriter;
import dev.hustings.harness.text.Durations;
import dev.hustings.history.Names;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A step in words, with the nodes that it came to mean: "isolate n3 (leader)". */
final class StepText {
    private StepText() {}

    static String of(Step step, List<List<String>> groups, Optional<String> leader, List<String> all) {
        List<String> sides = groups.stream()
                .map(group -> group.size() > 1 && group.containsAll(all)
                        ? "all"
                        : group.stream()
                                .sorted((a, b) -> all.indexOf(a) - all.indexOf(b))
                                .map(node -> leader.equals(Optional.of(node)) ? node + " (leader)" : node)
                                .collect(Collectors.joining(", ")))
                .toList();
        return (ScriptWriter.action(step) + " " + rest(step, sides)).strip();
    }

    private static String rest(Step step, List<String> sides) {
        String nodes = String.join(" | ", sides);
        if (step instanceof Step.Impair s) {
            return route(s.route(), sides) + size(s.impairment());
        } else if (step instanceof Step.HealRoute s) {
            return route(s.route(), sides);
        } else if (step instanceof Step.Writes s) {
            return s.on() ? "on" : "off";
        } else if (step instanceof Step.Heal s) {
            return Names.of(s.scope());
        } else if (step instanceof Step.Skew s) {
            return nodes
                    + (s.jump().isZero()
                            ? ""
                            : " jumps " + (s.jump().isNegative() ? "" : "+") + Durations.format(s.jump()))
                    + (s.strobe() == null ? "" : " and back every " + Durations.format(s.strobe()))
                    + (s.rate() == null ? "" : " at rate " + s.rate());
        } else if (step instanceof Step.Sync s && !s.fail()) {
            return nodes + " by " + Durations.format(s.delay());
        } else if (step instanceof Step.Truncate s) {
            return s.file() + " on " + nodes + " by " + s.bytes() + " bytes";
        } else if (step instanceof Step.FlipBit s) {
            return "in " + s.file() + " on " + nodes;
        } else if (step instanceof Step.Inject s) {
            return s.className().replaceFirst(".*[.$]", "") + " on " + nodes;
        } else if (step instanceof Step.Exec s) {
            return "on " + nodes + ": " + String.join(" ", s.words());
        }
        return nodes;
    }

    private static String route(Route route, List<String> ends) {
        return ends.get(0)
                + port(route.fromPort())
                + (route.both() ? " <-> " : " -> ")
                + ends.get(1)
                + port(route.toPort());
    }

    private static String port(int port) {
        return port == 0 ? "" : " port " + port;
    }

    private static String size(Impairment impairment) {
        if (impairment instanceof Impairment.Delay i) {
            return " by " + Durations.format(i.by());
        } else if (impairment instanceof Impairment.Loss i) {
            return share(i.rate());
        } else if (impairment instanceof Impairment.Duplicate i) {
            return share(i.rate());
        } else if (impairment instanceof Impairment.Reorder i) {
            return share(i.rate());
        }
        return impairment instanceof Impairment.Throttle i ? " to " + i.bytesPerSecond() + " B/s" : "";
    }

    private static String share(double rate) {
        return " at " + Math.round(rate * 100) + "%";
    }
}
