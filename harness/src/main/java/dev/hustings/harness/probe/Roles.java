package dev.hustings.harness.probe;

import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.cluster.Role;
import dev.hustings.harness.record.NodeLogs.Line;
import dev.hustings.harness.scenario.SystemSpec.Sign;
import dev.hustings.harness.text.Groups;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a system's patterns made of its log, and whether that amounts to one leader. */
final class Roles {
    private static final int EXAMPLES = 2;
    private static final int MAX_GROUPS = 5;

    private Roles() {}

    /** The findings for a system that has started. Whether a write succeeded tells whether it really has a leader. */
    static List<Finding> of(Seen seen, boolean wrote) {
        List<Finding> findings = new ArrayList<>();
        if (!seen.system().info().observes().contains(Kind.LEADER)) {
            if (seen.isSubject()) {
                findings.add(unwatched(seen));
            }
            return findings;
        }
        boolean led = !seen.leaders().isEmpty();
        if (!led) {
            findings.add(NoLeader.explain(seen, wrote));
        }
        for (Kind kind : Kind.values()) {
            List<Pattern> patterns = patterns(seen, kind);
            for (Pattern pattern : patterns) {
                List<Line> lines = Seen.matching(seen.lines(), List.of(pattern));
                if (!lines.isEmpty()) {
                    findings.add(matched(kind, pattern, lines));
                } else if (led) {
                    findings.add(unmatched(seen, kind, pattern));
                }
            }
            List<Observation> polled = seen.observations(kind);
            if (patterns.isEmpty() && !polled.isEmpty()) {
                Observation first = polled.get(0);
                findings.add(Finding.ok(
                        "status",
                        "Shows a " + Names.of(kind),
                        Clue.LEADER.show(List.of(new Line(0, first.node(), first.line())))));
            }
        }
        strangers(seen).ifPresent(findings::add);
        seen.leaders().entrySet().stream()
                .map(group -> election(seen, group.getKey(), group.getValue()))
                .sorted((a, b) -> b.level().compareTo(a.level()))
                .limit(MAX_GROUPS)
                .forEach(findings::add);
        return findings;
    }

    static List<Pattern> patterns(Seen seen, Kind kind) {
        return seen.system().log().signs().stream()
                .filter(sign -> sign.kind() == kind)
                .map(Sign::pattern)
                .toList();
    }

    private static Finding unwatched(Seen seen) {
        List<Line> likely = Clue.LEADER.likely(seen.lines(), "");
        return new Finding(
                seen.system().client() == null ? Finding.Level.PROBLEM : Finding.Level.NOTE,
                "log.leader",
                "There is no pattern, so no election is checked" + (likely.isEmpty() ? "" : ". Likely lines:"),
                Clue.LEADER.show(likely),
                likely.isEmpty() ? "Give one for the line that a new leader prints." : suggest(Kind.LEADER, likely));
    }

    static String suggest(Kind kind, List<Line> likely) {
        return "Try `" + Names.of(kind) + ": " + Clue.valueOf(kind.name()).pattern(likely.get(0)) + "`.";
    }

    private static Finding matched(Kind kind, Pattern pattern, List<Line> lines) {
        String nodes = lines.stream().map(Line::node).distinct().sorted().collect(Collectors.joining(", "));
        return Finding.ok(
                "log." + Names.of(kind),
                "Matched " + Phrases.count(lines.size(), "line") + ", of " + nodes,
                lines.stream()
                        .limit(EXAMPLES)
                        .map(line -> Clue.show(line, pattern) + captures(pattern, line))
                        .toList());
    }

    private static String captures(Pattern pattern, Line line) {
        Matcher match = pattern.matcher(line.text());
        String all = Stream.of("group", "term", "candidate")
                .filter(name -> match.find(0) && Groups.of(match, name) != null)
                .map(name -> name + " " + match.group(name))
                .collect(Collectors.joining(", "));
        return all.isEmpty() ? "" : "   [" + all + "]";
    }

    private static Finding unmatched(Seen seen, Kind kind, Pattern pattern) {
        Clue clue = Clue.valueOf(kind.name());
        List<Line> likely =
                seen.observations(kind).isEmpty() ? clue.likely(seen.lines(), pattern.pattern()) : List.of();
        String text = "'" + pattern + "' matched nothing";
        return likely.isEmpty()
                ? Finding.note("log." + Names.of(kind), text + ", which may take a fault", List.of(), null)
                : Finding.note(
                        "log." + Names.of(kind), text + ". Likely lines:", clue.show(likely), suggest(kind, likely));
    }

    private static Optional<Finding> strangers(Seen seen) {
        return seen.observations(Kind.VOTE).stream()
                .filter(vote -> !seen.nodes().contains(String.valueOf(vote.candidate())))
                .findFirst()
                .map(vote -> Finding.note(
                        "id",
                        vote.node() + " voted for '" + vote.candidate() + "', which is not known as a node",
                        List.of(),
                        "Give `id`, such as ${node.index}, or a `log.id` pattern for the line where a node names"
                                + " itself."));
    }

    private static Finding election(Seen seen, String group, List<Role> leaders) {
        String where = group.isEmpty() ? "" : " in group " + group;
        List<String> evidence = Clue.LEADER.show(Stream.of(Kind.LEADER, Kind.FOLLOWER, Kind.CANDIDATE)
                .limit(leaders.isEmpty() ? 3 : 1)
                .flatMap(kind -> seen.observations(kind).stream())
                .filter(each -> Objects.requireNonNullElse(each.group(), "").equals(group))
                .sorted((a, b) -> Long.compare(b.time(), a.time()))
                .limit(3)
                .map(each -> new Line(0, each.node(), each.line()))
                .toList());
        if (leaders.isEmpty()) {
            return Finding.problem(
                    "election",
                    "A node led" + where + ", but none does now. The latest lines that matched:",
                    evidence,
                    "Narrow any `follower` or `candidate` pattern that matches what a leader prints.");
        } else if (leaders.stream().map(Role::term).distinct().count() < leaders.size()) {
            return Finding.problem(
                    "election",
                    leaders.stream().map(Role::node).collect(Collectors.joining(", ")) + " lead at once" + where
                            + ", though there was no fault",
                    evidence,
                    "Narrow `leader` to what only the leader prints, and capture (?<group>...) if there are shards."
                            + " If each node has formed a cluster of its own, correct `member`.");
        }
        return Finding.ok(
                "election",
                leaders.stream()
                                .map(role ->
                                        role.node() + " leads" + (role.term() == null ? "" : " term " + role.term()))
                                .collect(Collectors.joining(", "))
                        + where,
                List.of());
    }
}
