package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.hustings.harness.scenario.Bundles;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.scenario.Starter;
import dev.hustings.harness.text.ScenarioException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The readers list what they know when they refuse a name, so a scenario with a wrong name at each place shows whether
 * the schema lists the same. A key added to a reader must be added to hustings.schema.json.
 */
class SchemaTest {
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(Starter.schema(), InputFormat.JSON);
    private static final JsonNode DEFINITIONS =
            JsonMapper.shared().readTree(Starter.schema()).get("definitions");

    /** For each definition, a scenario that has the name zzz where that definition applies. */
    private static final Map<String, String> PLACES = new LinkedHashMap<>();

    static {
        String scenario = "{system: raft-node, %s}";
        String system = "{system: {use: raft-node, %s}}";
        String step = scenario.formatted("script: [%s]");
        place(scenario, "scenario", "zzz: 1");
        place(scenario, "service", "services: {db: {start: db, zzz: 1}}");
        place(scenario, "fault", "faults: [zzz]");
        place(scenario, "strategy", "strategy: {use: fixed-interval, zzz: 1}");
        place(scenario, "strategy-name", "strategy: zzz");
        place(scenario, "workload-name", "workload: zzz");
        Stream.of("workload", "checks", "custom", "origin").forEach(key -> place(scenario, key, key + ": {zzz: 1}"));
        place(system, "system", "zzz: 1");
        place(system, "launch", "overrides: {first-start: {zzz: 1}}");
        place(system, "override", "overrides: {n1: {zzz: 1}}");
        place(system, "list", "lists: {peers: {zzz: 1}}");
        place(system, "feature", "features: [zzz]");
        place(system, "start-order", "start-order: zzz");
        Stream.of("ready", "log", "status", "setup").forEach(key -> place(system, key, key + ": {zzz: 1}"));
        place(system, "client-name", "client: zzz");
        place(system, "class-client", "client: {class: A, zzz: 1}");
        place(system, "http-client", "client: {read: GET /, zzz: 1}");
        Stream.of("read", "write", "cas").forEach(f -> place(system, "http-" + f, "client: {" + f + ": {zzz: 1}}"));
        place(step, "step", "zzz: 1");
        place(step, "route", "cut: {zzz: 1}");
        place(step, "event", "await: zzz");
        place(step, "shape", "partition: zzz");
        place(step, "scope", "heal: zzz");
        DEFINITIONS.at("/step/properties").propertyNames().stream()
                .filter(DEFINITIONS::has)
                .forEach(name -> place(step, name, name + ": {zzz: 1}"));
    }

    private static void place(String around, String definition, String inside) {
        PLACES.put(definition, around.formatted(inside));
    }

    private static List<String> names(String definition) {
        JsonNode node = DEFINITIONS.get(definition);
        return node.has("enum")
                ? node.get("enum").valueStream().map(JsonNode::asString).toList()
                : List.copyOf(node.get("properties").propertyNames());
    }

    /** The definitions that allow only the names that they list. */
    static Stream<String> closedDefinitions() {
        return DEFINITIONS.propertyNames().stream()
                .filter(name -> DEFINITIONS.get(name).has("enum")
                        || DEFINITIONS.get(name).path("additionalProperties").isBoolean())
                .filter(name -> !name.equals("bundled"));
    }

    @ParameterizedTest
    @MethodSource("closedDefinitions")
    void knowsTheSameNamesAsTheReaders(String definition) {
        assertThat(PLACES).containsKey(definition);
        String scenario = PLACES.get(definition);

        String refusal = catchThrowableOfType(ScenarioException.class, () -> Scenario.parse(scenario))
                .getMessage();

        assertThat(refusal).contains("'zzz'", "Known here: ");
        List<String> known = new ArrayList<>(
                List.of(refusal.replaceFirst(".*Known here: ", "").split(", ", -1)));
        // These are read before the rest is looked at.
        known.addAll(Map.of("scenario", List.of("use"), "service", List.of("nodes"), "client-name", List.of("none"))
                .getOrDefault(definition, List.of()));
        assertThat(names(definition)).hasSameElementsAs(known);
        assertThat(SCHEMA.validate(scenario, InputFormat.YAML)).isNotEmpty();
    }

    @Test
    void acceptsEveryBundledSystem() {
        assertThat(names("bundled")).containsExactlyInAnyOrderElementsOf(Bundles.systems());
        for (String name : Bundles.systems()) {
            String file = new String(Bundles.file(name).orElseThrow(), StandardCharsets.UTF_8);
            assertThat(SCHEMA.validate(file, InputFormat.YAML)).as(name).isEmpty();
        }
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.walk(Cli.ROOT.resolve("examples"))) {
            // Manifests for Kubernetes and for CI servers are YAML too.
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .filter(file -> !file.toString().matches(".*/(target|store)/.*"))
                    .filter(SchemaTest::isOurs)
                    .toList();
        }
    }

    private static boolean isOurs(Path file) {
        try {
            return Files.readAllLines(file).stream().anyMatch(line -> line.matches("(system|start|main|use):.*"));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void acceptsEveryExample(Path file) throws IOException {
        assertThat(SCHEMA.validate(Files.readString(file), InputFormat.YAML)).isEmpty();
    }

    @Test
    void acceptsWhatInitWritesButNoWrongValue(@TempDir Path dir) throws IOException {
        Starter.write(dir.resolve("new.yaml"), null);
        String text = Files.readString(dir.resolve("new.yaml"));

        assertThat(SCHEMA.validate(text, InputFormat.YAML)).isEmpty();
        assertThat(SCHEMA.validate(text.replace("duration: 30s", "duration: 20"), InputFormat.YAML))
                .isNotEmpty();
        assertThat(SCHEMA.validate(text.replace("nodes: 3", "nodes: 0"), InputFormat.YAML))
                .isNotEmpty();
    }
}
