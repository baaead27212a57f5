package dev.hustings.harness.scenario;

import dev.hustings.harness.scenario.SystemSpec.Joined;
import dev.hustings.harness.scenario.SystemSpec.Launch;
import dev.hustings.harness.scenario.SystemSpec.NodeSpec;
import dev.hustings.harness.text.Template;
import dev.hustings.sandbox.JavaPrograms;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a scenario's templates for one run's nodes. */
public final class Placeholders {
    private static final int MAX_DEPTH = 8;
    private static final List<String> FIELDS = List.of("name", "index", "ip", "dir");

    private record Member(SystemSpec system, NodeSpec node) {}

    private final List<SystemSpec> systems;
    private final Path scenarioDir;
    private final UnaryOperator<String> address;
    private final Function<String, Path> dir;
    private final Map<String, Member> members = new LinkedHashMap<>();

    public Placeholders(
            List<SystemSpec> systems, Path scenarioDir, UnaryOperator<String> address, Function<String, Path> dir) {
        this.systems = systems;
        this.scenarioDir = scenarioDir;
        this.address = address;
        this.dir = dir;
        systems.forEach(system -> system.nodes().forEach(node -> members.put(node.name(), new Member(system, node))));
    }

    /** With stand-ins for the addresses and folders that only a run has. */
    static Placeholders forChecking(List<SystemSpec> systems, Path scenarioDir) {
        return new Placeholders(systems, scenarioDir, node -> "127.0.0.1", Path::of);
    }

    /** Refuses any template that cannot be filled, before anything starts. */
    void check() {
        members.forEach((name, member) -> {
            SystemSpec system = member.system();
            List<Template> templates = new ArrayList<>(system.vars().values());
            for (Launch launch : List.of(member.node().first(), member.node().later())) {
                launch.words().stream().filter(word -> program(word) == null).forEach(templates::add);
                templates.addAll(launch.env().values());
                templates.addAll(launch.files().values());
            }
            if (system.status() != null && system.status().question() instanceof Status.Command command) {
                templates.addAll(command.words());
            }
            system.lists().values().forEach(list -> templates.add(list.each()));
            system.setup().forEach(setup -> templates.addAll(setup.words()));
            Stream.of(system.id(), system.log().file()).filter(Objects::nonNull).forEach(templates::add);
            templates.forEach(template -> fill(template, name));
        });
    }

    private static @Nullable Supplier<List<String>> program(Template word) {
        return Bundles.PROGRAMS.entrySet().stream()
                .filter(program -> word.text().equals("${bundled." + program.getKey() + "}"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    /** A command's words. Only a bundled program stands for more than one. */
    public List<String> words(List<Template> words, String node) {
        List<String> filled = new ArrayList<>();
        for (Template word : words) {
            Supplier<List<String>> program = program(word);
            filled.addAll(program != null ? program.get() : List.of(fill(word, node)));
        }
        return filled;
    }

    /** What the nodes' Java programs have on their class paths, and that exists. */
    public static List<Path> classPaths(Plan plan) {
        Placeholders placeholders = forChecking(plan.systems(), plan.dir());
        return placeholders.members.values().stream()
                .map(Member::node)
                .map(node -> placeholders.words(node.later().words(), node.name()))
                .flatMap(words -> words.stream()
                        .dropWhile(word -> !word.equals("-cp"))
                        .skip(1)
                        .limit(1))
                .flatMap(classPath -> Stream.of(classPath.split(File.pathSeparator, -1)))
                .map(Path::of)
                .filter(path -> path.isAbsolute() && Files.exists(path))
                .distinct()
                .toList();
    }

    /** A command as it may be shown: the environment's values, which may be secret, stay placeholders. */
    public List<String> shown(List<Template> words, String node) {
        return words.stream()
                .map(word -> program(word) != null ? word.text() : fill(word, member(node), 0, true))
                .toList();
    }

    public boolean usesEnvironment(Template template, String node) {
        return !fill(template, member(node), 0, true).equals(fill(template, node));
    }

    public String fill(Template template, String node) {
        return fill(template, member(node), 0, false);
    }

    private Member member(String node) {
        return Objects.requireNonNull(members.get(node), node);
    }

    private String fill(Template template, Member self, int depth, boolean shown) {
        if (depth > MAX_DEPTH) {
            throw template.place().error("'" + template.text() + "' is defined in terms of itself");
        }
        return template.fill(name -> {
            int dot = name.indexOf('.');
            String owner = dot < 0 ? "" : name.substring(0, dot);
            String field = name.substring(dot + 1);
            Member node = owner.equals("node") ? self : members.get(owner);
            SystemSpec system = owner.isEmpty() ? self.system() : service(owner);
            Joined list = system == null ? null : system.lists().get(field);
            Template var = self.system().vars().get(name);
            if (node != null && FIELDS.contains(field)) {
                return field(node.node(), field);
            } else if (system != null && list != null) {
                return system.nodes().stream()
                        .map(each -> fill(list.each(), new Member(system, each), depth + 1, shown))
                        .collect(Collectors.joining(list.separator()));
            } else if (var != null) {
                return fill(var, self, depth + 1, shown);
            } else if (owner.equals("env")) {
                return shown ? "${" + name + "}" : template.environment(field);
            }
            return switch (name) {
                case "scenario.dir" -> scenarioDir.toString();
                case "majority" -> Integer.toString(self.system().info().majority());
                case "nodes" -> Integer.toString(self.system().nodes().size());
                case "java" -> JavaPrograms.java();
                default -> throw template.place().unknown("placeholder", name, names(self.system()));
            };
        });
    }

    private @Nullable SystemSpec service(String name) {
        return systems.stream()
                .skip(1)
                .filter(service -> service.info().name().equals(name))
                .findFirst()
                .orElse(null);
    }

    private String field(NodeSpec node, String field) {
        return switch (field) {
            case "name" -> node.name();
            case "index" -> Integer.toString(node.index());
            case "ip" -> address.apply(node.name());
            default -> dir.apply(node.name()).toString();
        };
    }

    private List<String> names(SystemSpec own) {
        List<String> names = new ArrayList<>(List.of("scenario.dir", "nodes", "majority", "java"));
        names.addAll(own.lists().keySet());
        names.addAll(own.vars().keySet());
        Stream.concat(Stream.of("node"), members.keySet().stream())
                .forEach(node -> FIELDS.forEach(field -> names.add(node + "." + field)));
        systems.stream()
                .skip(1)
                .forEach(service -> service.lists()
                        .keySet()
                        .forEach(list -> names.add(service.info().name() + "." + list)));
        return names;
    }
}
