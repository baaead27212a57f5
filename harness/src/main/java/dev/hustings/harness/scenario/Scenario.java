package dev.hustings.harness.scenario;

import dev.hustings.checkers.Check;
import dev.hustings.checkers.linear.Model;
import dev.hustings.harness.client.Fault;
import dev.hustings.harness.client.Workload;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Tree;
import dev.hustings.harness.text.Yaml;
import dev.hustings.history.FaultKind;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable scenario. A file and the Java methods build the same thing, and each change is checked at once: a wrong
 * one throws {@link dev.hustings.harness.text.ScenarioException}.
 */
public final class Scenario {
    private static final Tree NOTHING = Tree.of(Place.JAVA, "", Map.of());

    private final Tree tree;
    /** The file that it came from, or the folder that stands in for one. */
    private final Path original;

    private final UserClasses classes;
    private final Plan plan;

    private Scenario(Tree given, Path original) {
        Path dir = Files.isDirectory(original) ? original : original.resolveSibling("");
        Tree inlined = given.with("system", SystemReader.inline(given.get("system"), dir));
        if (given.find("services").isPresent()) {
            Map<String, Tree> services = new LinkedHashMap<>();
            given.get("services")
                    .map()
                    .forEach((name, service) -> services.put(name, SystemReader.inline(service, dir)));
            inlined = inlined.with("services", Tree.of(given.get("services").place(), "services", services));
        }
        this.tree = inlined;
        this.original = original;
        this.classes = new UserClasses(dir).within(inlined);
        this.plan = PlanReader.read(inlined, dir, classes);
    }

    /** Reads a scenario file. */
    public static Scenario read(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        String stem = String.valueOf(absolute.getFileName()).replaceFirst("(?i)(?<=.)\\.(ya?ml|json)$", "");
        return of(Variations.read(file), stem, absolute);
    }

    /** Reads a scenario from text. Its folder is the working directory. */
    public static Scenario parse(String yaml) {
        return of(Yaml.read("scenario", yaml.getBytes(StandardCharsets.UTF_8)), "scenario", here());
    }

    /** The defaults, for a bundled system's name, a system file's path, or a map with a system's keys. */
    public static Scenario of(Object system) {
        return of(Tree.of(Place.JAVA, "", Map.of("system", system)), "scenario", here());
    }

    /** The defaults, for a system. */
    public static Scenario of(SystemDescription system) {
        return of(system.tree);
    }

    private static Path here() {
        return Path.of("").toAbsolutePath();
    }

    private static Scenario of(Tree tree, String name, Path file) {
        tree.only(PlanReader.KEYS);
        return new Scenario(
                (tree.find("name").isPresent() ? tree : tree.with("name", name)).with("origin", null),
                tree.get("origin", origin -> Origin.find(origin, file), file));
    }

    /** Sets any key of the scenario language to strings, numbers, durations, lists and maps; null removes it. */
    public Scenario with(String key, @Nullable Object value) {
        return new Scenario(tree.with(key, value).only(PlanReader.KEYS), original);
    }

    public Scenario name(String name) {
        return with("name", name);
    }

    public Scenario nodes(int count) {
        return with("nodes", count);
    }

    public Scenario duration(Duration duration) {
        return with("duration", duration);
    }

    /** A random run with these kinds of fault, in place of any script. */
    public Scenario faults(FaultKind... kinds) {
        return new Scenario(tree.with("script", null).with("faults", List.of(kinds)), original);
    }

    /** Chooses the clients' operations by a class of your own. */
    public Scenario workload(Class<? extends Workload> workload) {
        Tree earlier = tree.get("workload", given -> given.orUnder("use").with("use", null), NOTHING);
        return with("workload", earlier.with("class", workload.getName()));
    }

    /** Judges the operations against a model of your own. */
    public Scenario model(Class<? extends Model<?, ?>> model) {
        return with("custom", custom().with("model", model.getName()));
    }

    /** Adds a check of your own. */
    public Scenario check(Class<? extends Check> check) {
        return withCustom("checks", check);
    }

    /** Mixes a fault of your own into a random run. */
    public Scenario fault(Class<? extends Fault> fault) {
        return withCustom("faults", fault);
    }

    private Scenario withCustom(String key, Class<?> type) {
        List<Object> names = new ArrayList<>(custom().get(key, Tree::list, List.<Tree>of()));
        names.add(type.getName());
        return with("custom", custom().with(key, names));
    }

    private Tree custom() {
        return tree.find("custom").orElse(NOTHING);
    }

    /** A script, in place of random faults. */
    public Scenario script(List<Step> steps) {
        return new Scenario(withoutFaults().with("script", ScriptWriter.data(steps)), original);
    }

    /** Refuses a step that a script of this scenario could not have. */
    public void verify(Step step) {
        new ScriptReader(plan.systems(), Placeholders.forChecking(plan.systems(), plan.dir()), classes)
                .read(Tree.of(Place.JAVA, "script", ScriptWriter.data(List.of(step))));
    }

    private Tree withoutFaults() {
        return tree.with("faults", null)
                .with("strategy", null)
                .with("duration", null)
                .with("script", null);
    }

    public Plan plan() {
        return plan;
    }

    /**
     * A complete scenario file that has this script in place of the scenario's own faults.
     *
     * @param notes a comment for each step, or none
     */
    public String toYaml(String comment, List<Step> script, List<String> notes) {
        Tree head = Tree.of(Place.JAVA, "", Map.of("format", PlanReader.FORMAT)).merge(withoutFaults());
        if (tree.find("classpath").isEmpty()
                && (classes.borrowed() || Scripts.flatten(script).anyMatch(Step.Inject.class::isInstance))) {
            head = head.with(
                    "classpath",
                    classes.own().stream()
                            .map(path -> path.toString().replace("${", "$${"))
                            .toList());
        }
        String steps = ScriptWriter.yaml(script, notes);
        String text = Yaml.block(head);
        if ((text + steps).contains("scenario.dir") || text.contains("classpath")) {
            text = Yaml.block(head.with("origin", Origin.of(original)));
        }
        return ScriptWriter.comment(comment) + "\n" + text + steps;
    }
}
