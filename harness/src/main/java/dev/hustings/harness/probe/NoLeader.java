package dev.hustings.harness.probe;

import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.record.NodeLogs.Line;
import dev.hustings.history.Event.Observation.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Tells apart the reasons for which no leader was seen. */
final class NoLeader {
    private static final int LAST_LINES = 4;

    private NoLeader() {}

    static Finding explain(Seen seen, boolean wrote) {
        List<Pattern> patterns = Roles.patterns(seen, Kind.LEADER);
        if (patterns.isEmpty()) {
            return deadPort(seen)
                    .orElseGet(() -> Finding.problem(
                            "status",
                            "No node's status showed a leader",
                            lastLines(seen),
                            "Correct the status's request and patterns, or add the `setup` that forms the cluster."));
        }
        return HiddenLogs.find(seen, patterns).orElseGet(() -> unmatched(seen, patterns, wrote));
    }

    private static Finding unmatched(Seen seen, List<Pattern> patterns, boolean wrote) {
        String missed = "'" + patterns.get(0) + "' matched nothing";
        List<Line> likely = Clue.LEADER.likely(seen.lines(), patterns.toString());
        String advice = seen.system().log().advice();
        if (advice != null) {
            return Finding.problem("log.leader", missed + ". The last lines:", lastLines(seen), advice + ".");
        } else if (!likely.isEmpty()) {
            return Finding.problem(
                    "log.leader",
                    missed + ". Likely lines:",
                    Clue.LEADER.show(likely),
                    Roles.suggest(Kind.LEADER, likely));
        } else if (wrote) {
            return Finding.problem(
                    "log.leader",
                    missed + ", yet a write succeeded, so there is a leader. The last lines:",
                    lastLines(seen),
                    "Match the line that a new leader prints. If there is none, raise the server's log level, and"
                            + " see that it flushes each line.");
        }
        return deadPort(seen).orElseGet(() -> unformed(seen, missed));
    }

    private static Finding unformed(Seen seen, String missed) {
        List<Line> waiting = Clue.UNFORMED.likely(seen.lines(), "cluster replica member join");
        return Finding.problem(
                "setup",
                "No leader was elected, it seems: " + missed + ", and no line looks like a leader's. "
                        + (waiting.isEmpty() ? "The last lines:" : "The nodes may be waiting:"),
                waiting.isEmpty() ? lastLines(seen) : Clue.UNFORMED.show(waiting),
                (seen.system().setup().isEmpty()
                                ? "If a command must form the cluster, add it as `setup: [COMMAND]`."
                                : "Check that `setup` forms the cluster of all the nodes.")
                        + " Otherwise check `member` and `election-timeout`, or look in the logs for a leader's line.");
    }

    private static List<String> lastLines(Seen seen) {
        List<Line> lines = seen.lines();
        return Clue.LEADER.show(lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
    }

    /** An address that a node was given for another, where nothing listens. */
    private static Optional<Finding> deadPort(Seen seen) {
        LiveCluster cluster = seen.run().cluster();
        String node = seen.nodes().get(0);
        String configuration = seen.configuration(node);
        for (Map.Entry<String, String> peer : cluster.addresses().entrySet()) {
            Set<Integer> open = seen.nodes().contains(peer.getKey())
                    ? seen.ports()
                    : new TreeSet<>(cluster.processes().ports(peer.getKey()));
            List<Integer> told = Pattern.compile(
                            "\\b(?:" + Pattern.quote(peer.getValue()) + "|" + peer.getKey() + "):(\\d{1,5})(?![\\d.])")
                    .matcher(configuration)
                    .results()
                    .map(address -> Integer.valueOf(address.group(1)))
                    .toList();
            if (!peer.getKey().equals(node) && !told.isEmpty() && told.stream().noneMatch(open::contains)) {
                return Optional.of(Finding.problem(
                        "member",
                        "No leader was elected: " + node + " is told to reach " + peer.getKey() + " on port "
                                + told.get(0) + ", but that listens on " + Seen.describe(open),
                        List.of(),
                        open.isEmpty()
                                ? Starts.BIND
                                : "Replace " + told.get(0) + " with " + Seen.describe(open) + "."));
            }
        }
        return Optional.empty();
    }
}
