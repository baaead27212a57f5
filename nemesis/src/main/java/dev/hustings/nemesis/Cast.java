package dev.hustings.nemesis;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Turns a script's words into nodes. A word is a node, a name that the script gave, a service, {@code clients}, or one
 * of {@link #ROLES}. A role means a node of the system under test, or of a service as in {@code zk.leader}.
 */
public final class Cast {
    public static final String LEADER = "leader";
    public static final String FOLLOWER = "follower";
    public static final String ANY = "any";
    /** Every node, the services' included. */
    public static final String ALL = "all";
    /** Every node that the step does not otherwise name. */
    public static final String REST = "rest";

    /** The words that mean one node. */
    public static final List<String> ROLES = List.of(LEADER, FOLLOWER, "candidate", ANY);
    /** The words that mean several. */
    public static final List<String> CROWDS = List.of(ALL, REST, "followers");

    private final Header header;
    private final Random random;
    private final Map<String, Optional<String>> names = new HashMap<>();

    public Cast(Header header, Random random) {
        this.header = header;
        this.random = random;
    }

    /** Gives a name to a node, or leaves it void. */
    public void name(String name, Optional<String> node) {
        names.put(name, node);
    }

    /** Whether one of the words is a name that an optional wait left without a node. */
    public boolean anyVoid(List<List<String>> groups) {
        return groups.stream()
                .flatMap(List::stream)
                .anyMatch(word -> Optional.empty().equals(names.get(word)));
    }

    /**
     * The nodes for each of one step's groups of words, or empty if no node has a role that they name. Each role is
     * given to a node that the step does not otherwise name.
     */
    public Optional<List<List<String>>> resolve(List<List<String>> groups, ClusterState state) {
        Set<String> taken = new HashSet<>();
        List<List<String>> resolved = new ArrayList<>();
        groups.forEach(group -> resolved.add(new ArrayList<>()));
        for (int pass = 0; pass <= 3; pass++) {
            for (int i = 0; i < groups.size(); i++) {
                for (String word : groups.get(i)) {
                    if (pass(word) == pass) {
                        List<String> nodes = nodes(word, taken, state);
                        if (nodes.isEmpty() && !CROWDS.contains(role(word))) {
                            return Optional.empty();
                        }
                        resolved.get(i).addAll(nodes);
                        if (!word.equals(ALL) && !word.equals(REST)) {
                            taken.addAll(nodes);
                        }
                    }
                }
            }
        }
        return Optional.of(resolved);
    }

    /** The narrower a word's choice, the sooner it chooses. */
    private static int pass(String word) {
        return switch (role(word)) {
            case FOLLOWER, "candidate" -> 1;
            case ANY -> 2;
            case REST, "followers" -> 3;
            default -> 0;
        };
    }

    private static String role(String word) {
        return word.substring(word.indexOf('.') + 1);
    }

    private SystemInfo system(String word) {
        return header.systems().stream()
                .skip(1)
                .filter(service -> word.equals(service.name()) || word.startsWith(service.name() + "."))
                .findFirst()
                .orElse(header.subject());
    }

    /** The system whose leader the word means, if it means one. */
    public Optional<SystemInfo> ledBy(String word) {
        return role(word).equals(LEADER) ? Optional.of(system(word)) : Optional.empty();
    }

    private List<String> nodes(String word, Set<String> taken, ClusterState state) {
        Optional<String> named = names.get(word);
        if (named != null) {
            return named.stream().toList();
        }
        if (word.equals(Event.CLIENTS) || header.nodes().contains(word)) {
            return List.of(word);
        }
        SystemInfo system = system(word);
        Optional<String> leader = state.leader(system.name());
        List<String> free =
                system.nodes().stream().filter(node -> !taken.contains(node)).toList();
        List<String> followers =
                free.stream().filter(node -> !leader.equals(Optional.of(node))).toList();
        return switch (role(word)) {
            case ALL -> word.equals(ALL) ? header.nodes() : system.nodes();
            case REST ->
                word.equals(REST)
                        ? header.nodes().stream()
                                .filter(node -> !taken.contains(node))
                                .toList()
                        : free;
            case LEADER -> leader.stream().toList();
            case "followers" -> followers;
            case FOLLOWER -> pick(followers, state::isRunning);
            case "candidate" ->
                pick(free, node -> state.isRunning(node) && state.role(node).equals(Optional.of(Kind.CANDIDATE)));
            case ANY -> pick(free, node -> true);
            default -> {
                if (!word.equals(system.name())) {
                    throw new IllegalArgumentException(
                            "'" + word + "' is no node or role; the nodes are " + header.nodes());
                }
                yield system.nodes();
            }
        };
    }

    private List<String> pick(List<String> nodes, Predicate<String> fits) {
        List<String> fit = nodes.stream().filter(fits).toList();
        return fit.isEmpty() ? fit : List.of(fit.get(random.nextInt(fit.size())));
    }
}
