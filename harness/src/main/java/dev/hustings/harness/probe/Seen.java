package dev.hustings.harness.probe;

import dev.hustings.checkers.cluster.Role;
import dev.hustings.harness.Run;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.record.NodeLogs.Line;
import dev.hustings.harness.scenario.Placeholders;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one system's nodes showed.
 *
 * @param lines what they printed while they ran
 * @param parting what each printed once it was told to stop
 * @param leaders the claims to lead that still stood at the end, by group; the key is empty without groups
 * @param ports those on which any of the nodes could be reached
 * @param unready the nodes that were running but not ready
 */
record Seen(
        Run run,
        SystemSpec system,
        List<Line> lines,
        List<Line> parting,
        List<Event> events,
        Map<String, List<Role>> leaders,
        SortedSet<Integer> ports,
        List<String> unready) {

    /** Takes stock of the systems and then stops those whose lines are missed, which makes most programs flush. */
    static List<Seen> whileStopping(Run run, List<SystemSpec> systems) {
        List<Seen> all = systems.stream().map(system -> of(run, system)).toList();
        LiveCluster cluster = run.cluster();
        for (Seen seen : all) {
            boolean watched = !seen.system().log().signs().isEmpty();
            if (!seen.unready().isEmpty() || (watched && seen.leaders().isEmpty())) {
                seen.nodes().forEach(cluster.processes()::pause);
                for (String node : seen.nodes()) {
                    long from = cluster.logs().count();
                    cluster.processes().end(node, Change.STOPPED);
                    cluster.logs().since(from).stream()
                            .filter(line -> line.node().equals(node))
                            .forEach(seen.parting()::add);
                }
            }
        }
        return all;
    }

    private static Seen of(Run run, SystemSpec system) {
        LiveCluster cluster = run.cluster();
        List<String> nodes = system.info().nodes();
        SortedSet<Integer> ports = new TreeSet<>();
        nodes.forEach(node -> ports.addAll(cluster.processes().ports(node)));
        return cluster.recorder().state(state -> {
            List<Event> events = List.copyOf(cluster.recorder().events());
            Map<String, List<Role>> leaders = new LinkedHashMap<>();
            observations(events, nodes)
                    .filter(seen -> seen.kind() == Observation.Kind.LEADER)
                    .forEach(seen -> leaders.computeIfAbsent(
                            Objects.requireNonNullElse(seen.group(), ""),
                            group -> nodes.stream()
                                    .flatMap(node -> state.role(node, seen.group()).stream())
                                    .filter(role -> role.kind() == Observation.Kind.LEADER)
                                    .toList()));
            return new Seen(
                    run,
                    system,
                    cluster.logs().since(0).stream()
                            .filter(line -> nodes.contains(line.node()))
                            .toList(),
                    new ArrayList<>(),
                    events,
                    leaders,
                    ports,
                    nodes.stream()
                            .filter(node -> state.isRunning(node) && !state.isReady(node))
                            .toList());
        });
    }

    List<String> nodes() {
        return system.info().nodes();
    }

    boolean isSubject() {
        return system.info().equals(run.cluster().plan().subject().info());
    }

    private static Stream<Observation> observations(List<Event> events, List<String> nodes) {
        return events.stream()
                .filter(Observation.class::isInstance)
                .map(Observation.class::cast)
                .filter(seen -> nodes.contains(seen.node()));
    }

    List<Observation> observations(Observation.Kind kind) {
        return observations(events, nodes()).filter(seen -> seen.kind() == kind).toList();
    }

    List<Event.Lifecycle> exits() {
        return events.stream()
                .filter(Event.Lifecycle.class::isInstance)
                .map(Event.Lifecycle.class::cast)
                .filter(life -> life.change() == Change.EXITED && nodes().contains(life.node()))
                .toList();
    }

    private Placeholders placeholders() {
        LiveCluster cluster = run.cluster();
        Map<String, String> addresses = cluster.addresses();
        return new Placeholders(
                cluster.plan().systems(),
                cluster.plan().dir(),
                node -> addresses.getOrDefault(node, node),
                run.folder()::data);
    }

    private SystemSpec.Launch launch(String node) {
        return system.nodes().get(nodes().indexOf(node)).first();
    }

    /** The command that first started the node, without the environment's secrets. */
    List<String> command(String node) {
        return placeholders().shown(launch(node).words(), node);
    }

    /** All that the node was told: its command, its environment and its files. */
    String configuration(String node) {
        SystemSpec.Launch launch = launch(node);
        return String.join(
                "\n",
                placeholders()
                        .shown(
                                Stream.of(
                                                launch.words(),
                                                launch.env().values(),
                                                launch.files().values())
                                        .flatMap(templates -> templates.stream())
                                        .toList(),
                                node));
    }

    static List<Line> matching(List<Line> lines, List<Pattern> patterns) {
        return lines.stream()
                .filter(line -> patterns.stream()
                        .anyMatch(pattern -> pattern.matcher(line.text()).find()))
                .toList();
    }

    static String describe(Set<Integer> ports) {
        return ports.isEmpty()
                ? "no port that others can reach"
                : (ports.size() == 1 ? "port " : "ports ")
                        + String.join(", ", ports.stream().map(String::valueOf).toList());
    }
}
