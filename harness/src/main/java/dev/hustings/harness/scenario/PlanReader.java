package dev.hustings.harness.scenario;

import dev.hustings.checkers.Checks;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.RegisterWorkload;
import dev.hustings.harness.client.SetWorkload;
import dev.hustings.harness.client.Workload;
import dev.hustings.harness.text.Tree;
import dev.hustings.history.CheckSettings;
import dev.hustings.history.FaultKind;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a scenario's own keys. */
final class PlanReader {
    static final List<String> KEYS = List.of(
            "format",
            "name",
            "system",
            "nodes",
            "services",
            "duration",
            "faults",
            "strategy",
            "script",
            "workload",
            "latency",
            "checks",
            "custom",
            "classpath",
            "fail-fast",
            "seed",
            "origin");
    static final int FORMAT = 1;
    private static final int MAX_NODES = 64;

    private PlanReader() {}

    /** Reads a tree whose system files have been inlined. */
    static Plan read(Tree scenario, Path dir, UserClasses classes) {
        scenario.find("format").ifPresent(format -> {
            if (format.integer(1, Integer.MAX_VALUE) > FORMAT) {
                throw format.error("a newer Hustings wrote this file; this one reads format " + FORMAT);
            }
        });
        List<SystemSpec> systems = systems(scenario, classes);
        for (String key : List.of("faults", "strategy")) {
            if (scenario.find("script").isPresent() && scenario.find(key).isPresent()) {
                throw scenario.get(key).error("a scenario with a script takes no '" + key + "'; remove one of them");
            }
        }
        var placeholders = Placeholders.forChecking(systems, dir);
        placeholders.check();
        List<Step> steps =
                scenario.orNull("script", script -> new ScriptReader(systems, placeholders, classes).read(script));
        Tree workload = overDefaults(scenario, "workload", given -> given.orUnder("use"));
        if (steps != null
                && Scripts.flatten(steps).anyMatch(Step.Call.class::isInstance)
                && workload.get("use", Tree::text, "").equals("set")) {
            throw workload.error("the set workload cannot be checked beside a script's reads and writes");
        }
        return new Plan(
                scenario.get("name").text(),
                dir,
                scenario.orNull("seed", seed -> seed.whole(Long.MIN_VALUE, Long.MAX_VALUE)),
                systems,
                scenario.get("duration", Tree::positiveDuration, Duration.ofSeconds(30)),
                scenario.find("faults")
                        .or(() -> SystemReader.expand(scenario.get("system")).find("faults"))
                        .map(PlanReader::faults)
                        .orElse(Set.of(FaultKind.values())),
                steps,
                scenario.orNull("strategy", PlanReader::interval),
                load(workload, systems.get(0), classes),
                scenario.get("latency", Tree::duration, Duration.ZERO),
                checks(scenario),
                new Custom(scenario.find("custom").orElse(Tree.of(scenario.place(), "custom", Map.of())), classes),
                scenario.get("fail-fast", Tree::flag, false));
    }

    private static List<SystemSpec> systems(Tree scenario, UserClasses classes) {
        Tree subject = scenario.get("system");
        Map<String, Tree> services = scenario.get("services", Tree::map, Map.of());
        String name = subject.get("use", Tree::text, scenario.get("name").text());
        List<SystemSpec> systems = new ArrayList<>();
        int count = scenario.get("nodes", nodes -> nodes.integer(1, MAX_NODES), 5);
        systems.add(SystemReader.read(subject, services.containsKey(name) ? "system" : name, "n", count, classes));
        services.forEach((key, service) -> {
            boolean taken = Cast.ROLES.contains(key)
                    || Cast.CROWDS.contains(key)
                    || List.of("n", "node", "env", "system", "scenario", "bundled", "clients")
                            .contains(key);
            if (taken || !key.matches("[a-z]([a-z0-9-]{0,30}[a-z])?")) {
                throw service.error(
                        taken
                                ? "this name means something else"
                                : "a service's name is in lower case, and ends in a letter");
            }
            int size = service.get("nodes", nodes -> nodes.integer(1, MAX_NODES), 1);
            systems.add(SystemReader.read(service.with("nodes", null), key, key, size, classes));
        });
        if (systems.stream().mapToInt(system -> system.nodes().size()).sum() > MAX_NODES) {
            throw scenario.get("services").error("over the limit of " + MAX_NODES + " nodes in all");
        }
        return List.copyOf(systems);
    }

    private static Set<FaultKind> faults(Tree faults) {
        Set<FaultKind> kinds = EnumSet.noneOf(FaultKind.class);
        if (!faults.isText() || !faults.rawText().equals("none")) {
            faults.list().forEach(kind -> kinds.add(kind.constant("fault", FaultKind.class)));
        }
        return Collections.unmodifiableSet(kinds);
    }

    private static @Nullable Duration interval(Tree given) {
        Tree strategy = given.orUnder("use");
        if (strategy.get("use")
                .oneOf("strategy", List.of("guided", "fixed-interval"))
                .equals("guided")) {
            strategy.only("use");
            return null;
        }
        return strategy.only("use", "interval").get("interval", Tree::positiveDuration, Duration.ofSeconds(10));
    }

    private static Plan.Load load(Tree workload, SystemSpec subject, UserClasses classes) {
        workload.only("use", "clients", "rate", "keys", "timeout", "class", "classpath");
        Duration twoElections = subject.info().electionTimeout().multipliedBy(2);
        return new Plan.Load(
                workload(workload, subject.client(), classes),
                workload.get(
                        "clients",
                        clients -> clients.integer(1, 1000),
                        2 * subject.nodes().size()),
                workload.get("rate", rate -> rate.number(0.01, 1e6), 200.0),
                workload.get(
                        "timeout",
                        Tree::positiveDuration,
                        Collections.max(List.of(twoElections, Duration.ofMillis(500)))));
    }

    private static @Nullable Supplier<Workload> workload(
            Tree workload, @Nullable ClientFactory client, UserClasses classes) {
        String name = workload.get("use", use -> use.oneOf("workload", List.of("register", "set", "none")), "register");
        if (client == null || name.equals("none")) {
            return null;
        } else if (workload.find("class").isPresent()) {
            return classes.within(workload).maker(workload.get("class"), Workload.class);
        } else if (name.equals("set")) {
            if (!client.supports(Operation.ADD) || !client.supports(Operation.ELEMENTS)) {
                throw workload.error("the set workload needs a client that can do 'add' and 'elements'");
            }
            return SetWorkload::new;
        }
        int keys = workload.get("keys", count -> count.integer(1, 100_000), 1);
        return () -> new RegisterWorkload(keys, client.supports(Operation.CAS));
    }

    /** A system's file may say what suits it, and the scenario has the last word. */
    private static Tree overDefaults(Tree scenario, String key, UnaryOperator<Tree> inFull) {
        return Stream.of(SystemReader.expand(scenario.get("system")), scenario)
                .flatMap(holder -> holder.find(key).stream())
                .map(inFull)
                .reduce(Tree.of(scenario.place(), key, Map.of()), Tree::merge);
    }

    private static CheckSettings checks(Tree scenario) {
        Tree checks = overDefaults(scenario, "checks", given -> given);
        List<String> keys = new ArrayList<>(List.of("elect-within", "grace", "timeout"));
        keys.addAll(Checks.NAMES);
        checks.only(keys);
        Map<String, Boolean> switches = new LinkedHashMap<>();
        Checks.NAMES.forEach(name -> checks.find(name).ifPresent(on -> switches.put(name, on.flag())));
        return new CheckSettings(
                checks.orNull("elect-within", Tree::positiveDuration),
                checks.orNull("grace", Tree::duration),
                checks.orNull("timeout", Tree::positiveDuration),
                switches);
    }
}
