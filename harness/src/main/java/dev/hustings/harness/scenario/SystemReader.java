package dev.hustings.harness.scenario;

import dev.hustings.harness.scenario.SystemSpec.Joined;
import dev.hustings.harness.scenario.SystemSpec.Launch;
import dev.hustings.harness.scenario.SystemSpec.NodeSpec;
import dev.hustings.harness.scenario.SystemSpec.Sign;
import dev.hustings.harness.text.Groups;
import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import dev.hustings.harness.text.Yaml;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Names;
import dev.hustings.history.SystemInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a scenario says of one system. */
final class SystemReader {
    private static final String FIRST_START = "first-start";
    private static final List<String> LAUNCH_KEYS = List.of("start", "args", "env", "files");
    private static final List<String> KEYS = List.of(
            "use",
            "start",
            "main",
            "classpath",
            "java-options",
            "args",
            "env",
            "files",
            "vars",
            "member",
            "member-separator",
            "lists",
            "id",
            "install",
            "image",
            "ready",
            "election-timeout",
            "reconnect",
            "features",
            "log",
            "status",
            "give-up",
            "faults",
            "workload",
            "checks",
            "overrides",
            "start-order",
            "setup",
            "restart-on-exit",
            "client");
    private static final int MAX_USES = 8;

    private SystemReader() {}

    /** Copies in the system files that the tree uses, so that the scenario no longer depends on them. */
    static Tree inline(Tree given, Path scenarioDir) {
        Tree system = given.orUnder("use");
        Path base = scenarioDir;
        for (int depth = 0; system.find("use").isPresent(); depth++) {
            Tree use = system.get("use");
            if (Bundles.systems().contains(use.text())) {
                break;
            }
            Path file = base.resolve(use.text()).normalize();
            if (!Files.isRegularFile(file)) {
                throw use.text().matches(".*[./].*")
                        ? use.error("no such system file: " + file)
                        : use.place().unknown("system", use.text(), Bundles.systems());
            } else if (depth == MAX_USES) {
                throw use.error("system files use each other more than " + MAX_USES + " deep");
            }
            base = file.resolveSibling("");
            String below = scenarioDir.relativize(base).toString();
            String dir = "${scenario.dir}" + (below.isEmpty() ? "" : "/" + Template.literal(below));
            Tree read = Yaml.read(file);
            // A whole scenario may stand in for its system, and its files are still beside it.
            Tree used = (read.find("system").isPresent()
                            ? read.replace(text -> text.replace("${scenario.dir}", dir))
                            : read)
                    .replace(text -> text.replace("${system.dir}", dir));
            system = overlay(used.find("system").orElse(used).orUnder("use"), system);
        }
        return system;
    }

    /** Lays an inlined tree over the bundled system that it uses. */
    static Tree expand(Tree system) {
        return system.find("use")
                .map(use -> expand(Yaml.read(
                        "bundled system " + use.text(), Bundles.file(use.text()).orElseThrow())))
                .map(used -> overlay(used, system))
                .orElse(system);
    }

    /** A client's class replaces the client that was there, whose keys would mean nothing to it. */
    private static Tree overlay(Tree used, Tree system) {
        boolean ownClient = system.get(
                "client", client -> client.orUnder("use").find("class").isPresent(), false);
        return (ownClient ? used.with("client", null) : used).merge(system.with("use", null));
    }

    /** The command for a {@code main} class, on this JVM's Java. Nodes share few cores, so it is tuned to start fast. */
    private static List<Object> java(Tree system, UserClasses classes) {
        List<Object> words = new ArrayList<>(List.of("${java}"));
        words.addAll(system.<List<?>>get(
                "java-options",
                Tree::words,
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")));
        classes.main(system.get("main")).forEach(word -> words.add(word.replace("${", "$${")));
        return words;
    }

    /** Reads an inlined tree. The nodes are named by the prefix and a number. */
    static SystemSpec read(Tree inlined, String name, String prefix, int count, UserClasses outer) {
        Tree expanded = expand(inlined.only(KEYS));
        UserClasses classes = outer.within(expanded);
        Tree system = expanded.get("main", main -> expanded.with("start", java(expanded, classes)), expanded);
        List<String> nodes =
                IntStream.rangeClosed(1, count).mapToObj(i -> prefix + i).toList();
        SystemSpec.Log log = system.get("log", SystemReader::log, new SystemSpec.Log(List.of(), 10, null, null, null));
        Duration timeout = system.get("election-timeout", Tree::positiveDuration, Duration.ofSeconds(1));
        Status status = system.orNull("status", tree -> StatusReader.read(tree, timeout));
        List<Sign> signs = signs(system, log, status);
        Set<Kind> observes = signs.stream().map(Sign::kind).collect(Collectors.toUnmodifiableSet());
        var client = system.orNull("client", tree -> ClientReader.read(tree, classes));
        if (!observes.isEmpty() && system.find("election-timeout").isEmpty()) {
            throw system.error("'election-timeout' is missing: the longest that a node waits before it stands");
        }
        var info = new SystemInfo(
                name,
                nodes,
                timeout,
                system.get("reconnect", Tree::duration, Duration.ofSeconds(1)),
                system.get("features", Tree::list, List.<Tree>of()).stream()
                        .map(feature -> feature.constant("feature", SystemInfo.Feature.class))
                        .collect(Collectors.toUnmodifiableSet()),
                observes,
                signs.stream().anyMatch(sign -> sign.kind() == Kind.LEADER && Groups.has(sign.pattern(), "term")),
                client != null,
                system.get("restart-on-exit", Tree::flag, false));
        return new SystemSpec(
                info,
                nodes(system, nodes),
                lists(system),
                templates(system, "vars"),
                ready(system.get("ready", tree -> tree, Tree.of(system.place(), "ready", Map.of()))),
                log,
                status,
                system.orNull("give-up", Tree::pattern),
                system.orNull("id", Template::of),
                system.orNull("install", Tree::text),
                system.orNull("image", Tree::text),
                system.get("start-order", order -> order.oneOf("order", List.of("together", "in-turn")), "")
                        .equals("in-turn"),
                system.get("setup", Tree::list, List.<Tree>of()).stream()
                        .map(command -> setup(command.orUnder("run"), nodes))
                        .toList(),
                client);
    }

    /** Roles come from one source, because a late answer must not overrule a later line of the log. */
    private static List<Sign> signs(Tree system, SystemSpec.Log log, @Nullable Status status) {
        if (status != null && log.signs().stream().anyMatch(sign -> sign.kind() != Kind.VOTE)) {
            throw system.get("status")
                    .error("roles come from 'status' or from 'log', not both; 'log: none' drops those");
        }
        return status == null
                ? log.signs()
                : Stream.concat(status.signs().stream(), log.signs().stream()).toList();
    }

    private static List<NodeSpec> nodes(Tree system, List<String> names) {
        Tree none = Tree.of(system.place(), "overrides", Map.of());
        Tree overrides = system.find("overrides").orElse(none);
        overrides.map().forEach((key, value) -> {
            if (!key.equals(FIRST_START) && !names.contains(key)) {
                throw value.place().unknown("node", key, plus(names, FIRST_START));
            }
        });
        List<NodeSpec> nodes = new ArrayList<>();
        for (String name : names) {
            Tree own = overrides.find(name).orElse(none).only(plus(LAUNCH_KEYS, FIRST_START));
            Tree later = system.merge(own);
            Tree first = later;
            for (Tree holder : List.of(overrides, own)) {
                first = first.merge(holder.find(FIRST_START).orElse(none).only(LAUNCH_KEYS));
            }
            nodes.add(new NodeSpec(name, nodes.size() + 1, launch(first), launch(later)));
        }
        return nodes;
    }

    private static List<String> plus(List<String> some, String more) {
        return Stream.concat(some.stream(), Stream.of(more)).toList();
    }

    private static Launch launch(Tree system) {
        List<Template> words = new ArrayList<>(Template.words(system.get("start")));
        if (words.isEmpty()) {
            throw system.get("start").error("the command is empty");
        }
        system.find("args").map(Template::words).ifPresent(words::addAll);
        system.find("files").ifPresent(files -> files.map().forEach((name, content) -> within(content, name)));
        return new Launch(List.copyOf(words), templates(system, "env"), templates(system, "files"));
    }

    /** Refuses a file name that leads out of the node's folder. */
    static String within(Tree at, String name) {
        Path path = Path.of(name).normalize();
        if (path.isAbsolute() || path.startsWith("..") || path.toString().isEmpty()) {
            throw at.place().error("'" + name + "' must be a path inside the node's folder");
        }
        return name;
    }

    private static Map<String, Template> templates(Tree system, String key) {
        Map<String, Template> templates = new LinkedHashMap<>();
        system.find(key).ifPresent(all -> all.map().forEach((name, value) -> templates.put(name, Template.of(value))));
        return templates;
    }

    private static Map<String, Joined> lists(Tree system) {
        Map<String, Joined> lists = new LinkedHashMap<>();
        lists.put(
                "members",
                new Joined(
                        system.get("member", Template::of, new Template("${node.ip}", system.place())),
                        system.get("member-separator", Tree::rawText, ",")));
        system.find("lists")
                .ifPresent(all -> all.map().forEach((name, value) -> {
                    Tree list = value.orUnder("each").only("each", "separator");
                    lists.put(
                            name, new Joined(Template.of(list.get("each")), list.get("separator", Tree::rawText, ",")));
                }));
        return lists;
    }

    private static SystemSpec.Ready ready(Tree ready) {
        ready.only("log", "port", "within");
        return new SystemSpec.Ready(
                ready.orNull("log", Tree::pattern),
                ready.get("port", Tree::port, 0),
                ready.get("within", Tree::positiveDuration, Duration.ofSeconds(30)));
    }

    private static SystemSpec.Setup setup(Tree setup, List<String> nodes) {
        setup.only("run", "node");
        return new SystemSpec.Setup(
                setup.get("node", node -> node.oneOf("node", nodes), nodes.get(0)), Template.words(setup.get("run")));
    }

    /** The patterns under the keys that name roles and votes. */
    static List<Sign> signs(Tree log) {
        List<Sign> signs = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            for (Tree pattern : log.get(Names.of(kind), Tree::list, List.<Tree>of())) {
                List<String> groups =
                        kind == Kind.VOTE ? List.of("term", "group", "candidate") : List.of("term", "group");
                signs.add(new Sign(
                        kind, groups(pattern, groups, kind == Kind.VOTE ? List.of("term", "candidate") : List.of())));
            }
        }
        return List.copyOf(signs);
    }

    private static SystemSpec.Log log(Tree given) {
        Tree log = given.isText() && given.rawText().equals("none") ? Tree.of(given.place(), "log", Map.of()) : given;
        log.only("leader", "follower", "candidate", "vote", "id", "term-radix", "file", "advice");
        return new SystemSpec.Log(
                signs(log),
                log.get("term-radix", radix -> radix.integer(2, 36), 10),
                log.orNull("file", Template::of),
                log.orNull("id", pattern -> groups(pattern, List.of("id"), List.of("id"))),
                log.orNull("advice", Tree::text));
    }

    /** A misspelt or unnamed group would silently change which checks apply. */
    private static Pattern groups(Tree tree, List<String> allowed, List<String> needed) {
        Pattern pattern = tree.pattern();
        Optional<String> stray = Pattern.compile("\\(\\?<([A-Za-z]\\w*)>")
                .matcher(pattern.pattern())
                .results()
                .map(group -> group.group(1))
                .filter(name -> !allowed.contains(name) && !pattern.pattern().contains("\\k<" + name + ">"))
                .findFirst();
        if (stray.isPresent()) {
            throw tree.place().unknown("group", stray.get(), allowed);
        }
        for (String name : needed) {
            if (!Groups.has(pattern, name)) {
                throw tree.error("the pattern needs a group (?<" + name + ">...)");
            }
        }
        if (allowed.contains("term")
                && !Groups.has(pattern, "term")
                && pattern.pattern().matches(".*\\((\\\\d|\\[0-9])\\+\\).*")) {
            throw tree.error("name the number's group, as in (?<term>\\d+), or drop its brackets if it is no term");
        }
        return pattern;
    }
}
