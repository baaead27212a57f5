package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The network faults in force. They add up until healed. */
public final class Network {
    /** The id of the scenario's baseline latency, which is no fault. */
    private static final int BASELINE = 0;

    private final Sandbox sandbox;
    private final Recorder recorder;
    private final List<String> nodes;
    private final List<PacketRule> rules = new ArrayList<>();

    Network(Sandbox sandbox, Recorder recorder, Duration latency) {
        this.sandbox = sandbox;
        this.recorder = recorder;
        this.nodes = recorder.header().nodes();
        if (!latency.isZero()) {
            impair(BASELINE, new Route(nodes, nodes, false, 0, 0), new Impairment.Delay(latency, Duration.ZERO));
        }
    }

    /** Cuts, both ways, the link of each pair of nodes that the test picks in either order. */
    public void cut(int fault, BiPredicate<String, String> apart) {
        for (String from : nodes) {
            for (String to : nodes) {
                if (!from.equals(to) && (apart.test(from, to) || apart.test(to, from))) {
                    rules.add(new PacketRule(fault, from, to, 0, 0, new PacketRule.Drop(1)));
                }
            }
        }
        worsen();
    }

    /** Impairs a route, whose ends are nodes or the clients. */
    public void impair(int fault, Route route, Impairment impairment) {
        rules.addAll(rules(fault, route, action(impairment)));
        worsen();
    }

    private static List<PacketRule> rules(int fault, Route route, PacketRule.Action action) {
        return route.from().stream()
                .flatMap(from -> route.to().stream()
                        .filter(to -> !to.equals(from))
                        .flatMap(to -> Stream.of(
                                        new PacketRule(fault, from, to, route.fromPort(), route.toPort(), action),
                                        new PacketRule(fault, to, from, route.toPort(), route.fromPort(), action))
                                .limit(route.both() ? 2 : 1)))
                .distinct()
                .toList();
    }

    private static PacketRule.Action action(Impairment impairment) {
        if (impairment instanceof Impairment.Loss i) {
            return new PacketRule.Drop(i.rate());
        } else if (impairment instanceof Impairment.Delay i) {
            return new PacketRule.Delay(i.by(), i.jitter());
        } else if (impairment instanceof Impairment.Duplicate i) {
            return new PacketRule.Duplicate(i.rate());
        } else if (impairment instanceof Impairment.Reorder i) {
            return new PacketRule.Reorder(i.rate(), i.by());
        } else if (impairment instanceof Impairment.Throttle i) {
            return new PacketRule.Throttle(i.bytesPerSecond());
        }
        return impairment instanceof Impairment.Hold ? new PacketRule.Hold() : new PacketRule.Drop(1);
    }

    /** Links are never believed to be better than they are: harm is recorded first, and healing afterwards. */
    private void worsen() {
        record();
        sandbox.setNetwork(List.copyOf(rules));
    }

    public void heal() {
        heal(rule -> true);
    }

    /** Heals a route. One that names no port heals the rules for every port. */
    public void heal(Route route) {
        List<PacketRule> healed = rules(0, route, new PacketRule.Hold());
        heal(rule -> healed.stream()
                .anyMatch(each -> each.from().equals(rule.from())
                        && each.to().equals(rule.to())
                        && (each.fromPort() == 0 || each.fromPort() == rule.fromPort())
                        && (each.toPort() == 0 || each.toPort() == rule.toPort())));
    }

    private void heal(Predicate<PacketRule> gone) {
        Set<Integer> ended = faults();
        if (rules.removeIf(rule -> rule.id() != BASELINE && gone.test(rule))) {
            sandbox.setNetwork(List.copyOf(rules));
            record();
            ended.removeAll(faults());
            recordEffects(ended);
        }
    }

    private Set<Integer> faults() {
        Set<Integer> faults = new TreeSet<>();
        rules.forEach(rule -> faults.add(rule.id()));
        faults.remove(BASELINE);
        return faults;
    }

    /** Records what the faults still in force have done, for a run that ends without healing them. */
    void account() {
        recordEffects(faults());
    }

    private void recordEffects(Set<Integer> faults) {
        Map<Integer, Sandbox.PacketCounts> all = faults.isEmpty() ? Map.of() : sandbox.packetCounts();
        for (int fault : faults) {
            Sandbox.PacketCounts seen = all.getOrDefault(fault, new Sandbox.PacketCounts(0, 0, 0, 0, 0, 0));
            Map<String, Long> counts = new LinkedHashMap<>();
            counts.put("packets-dropped", seen.dropped());
            counts.put("packets-held", seen.held());
            counts.put("packets-delayed", seen.delayed());
            counts.put("packets-duplicated", seen.duplicated());
            counts.put("packets-reordered", seen.reordered());
            counts.values().removeIf(count -> count == 0);
            recorder.record(time -> new Event.Effect(time, fault, counts));
        }
    }

    private void record() {
        Map<List<String>, Event.Link> links = new LinkedHashMap<>();
        for (PacketRule rule : rules) {
            links.merge(
                    List.of(rule.from(), rule.to()),
                    link(rule),
                    (a, b) -> new Event.Link(
                            a.from(),
                            a.to(),
                            a.cut() || b.cut(),
                            1 - (1 - a.loss()) * (1 - b.loss()),
                            a.delay() + b.delay(),
                            a.degraded() || b.degraded()));
        }
        recorder.record(time -> new Event.Network(time, List.copyOf(links.values())));
    }

    private static Event.Link link(PacketRule rule) {
        PacketRule.Action action = rule.action();
        double loss = action instanceof PacketRule.Drop drop ? drop.rate() : 0;
        boolean cut = loss == 1 || action instanceof PacketRule.Hold;
        Duration delay = action instanceof PacketRule.Delay slow
                ? slow.by().plus(slow.jitter())
                : action instanceof PacketRule.Reorder late ? late.by() : Duration.ZERO;
        return rule.fromPort() != 0 || rule.toPort() != 0 || action instanceof PacketRule.Throttle
                ? new Event.Link(rule.from(), rule.to(), false, 0, 0, true)
                : new Event.Link(rule.from(), rule.to(), cut, cut ? 0 : loss, delay.toNanos(), false);
    }
}
