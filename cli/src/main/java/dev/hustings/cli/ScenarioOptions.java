package dev.hustings.cli;

import dev.hustings.harness.Store;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.harness.text.Tree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that {@code run} and {@code hunt} share. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ScenarioOptions {
    static final Path STORE = Path.of("store");

    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Parameters(paramLabel = "SCENARIO", hideParamSyntax = true, description = "A scenario file.")
    List<String> words = new ArrayList<>();

    @ArgGroup(exclusive = false)
    @Nullable
    MaelstromOptions maelstrom;

    @Option(names = "--nodes", paramLabel = "N", description = "How many nodes, in place of the scenario's number.")
    @Nullable
    String nodes;

    @Option(names = "--faults", paramLabel = "KIND,...", description = "The kinds of fault, such as partition,pause.")
    @Nullable
    String faults;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the faults. Default: random, and printed.")
    @Nullable
    Long seed;

    @Option(names = "--duration", paramLabel = "D", description = "How long a run injects faults, such as 30s.")
    @Nullable
    Duration duration;

    @Option(names = "--out", paramLabel = "DIR", description = "An empty or new folder. Default: store/NAME/TIMESTAMP.")
    @Nullable
    Path out;

    Scenario scenario() {
        Scenario scenario = maelstrom != null ? maelstrom.scenario(words) : Scenario.read(file());
        if (duration != null && scenario.plan().script() != null) {
            throw new ScenarioException(file() + " has a script, and lasts as long as that does: leave out --duration");
        }
        if (nodes != null) {
            scenario = scenario.with("nodes", value("--nodes", nodes));
        }
        if (faults != null) {
            Object kinds = faults.contains(",") ? List.of(faults.strip().split("\\s*,\\s*", -1)) : faults;
            scenario = scenario.with("faults", value("--faults", kinds));
        }
        return duration == null ? scenario : scenario.duration(duration);
    }

    /** An option's value, to be read as a scenario's would be. */
    static Tree value(String option, Object given) {
        return Tree.of(new Place(option, 0), "", given);
    }

    private Path file() {
        if (words.size() != 1) {
            throw new ParameterException(
                    spec.commandLine(),
                    words.isEmpty()
                            ? "Missing required parameter: 'SCENARIO', or --maelstrom PROGRAM"
                            : "Expected one scenario file, but found " + words);
        }
        return Path.of(words.get(0));
    }

    long seed(Scenario scenario) {
        Long own = scenario.plan().seed();
        return seed != null ? seed : own != null ? own : Store.randomSeed();
    }

    Path dir(Scenario scenario) {
        return out != null ? out : Store.next(STORE, scenario.plan().name());
    }

    /** The command that does the same again. */
    String repeat(String command, long usedSeed, String... more) {
        List<Object> args = new ArrayList<>(List.of(command));
        args.addAll(maelstrom != null ? maelstrom.words() : List.of(file()));
        args.addAll(List.of("--seed", usedSeed));
        if (nodes != null) {
            args.addAll(List.of("--nodes", nodes));
        }
        if (faults != null) {
            args.addAll(List.of("--faults", faults));
        }
        if (duration != null) {
            args.addAll(List.of("--duration", Durations.format(duration)));
        }
        args.addAll(List.of(more));
        if (maelstrom != null && !words.isEmpty()) {
            args.add("--");
            args.addAll(words);
        }
        return Output.command(args.toArray());
    }
}
