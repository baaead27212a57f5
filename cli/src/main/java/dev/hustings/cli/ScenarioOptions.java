package dev.hustings.cli;

import dev.hustings.harness.Store;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.ScenarioException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code run} and {@code hunt} share. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ScenarioOptions {
    static final Path STORE = Path.of("store");

    @Parameters(paramLabel = "SCENARIO", description = "A scenario file.")
    Path file;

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
        Scenario scenario = Scenario.read(file);
        if (duration != null && scenario.plan().script() != null) {
            throw new ScenarioException(file + " has a script, and lasts as long as that does: leave out --duration");
        }
        return duration == null ? scenario : scenario.duration(duration);
    }

    long seed(Scenario scenario) {
        Long own = scenario.plan().seed();
        return seed != null ? seed : own != null ? own : Store.randomSeed();
    }

    Path dir(Scenario scenario) {
        return out != null ? out : Store.next(STORE, scenario.plan().name());
    }

    /** The command that does the same again. */
    String repeat(String command, long usedSeed) {
        List<Object> args = new ArrayList<>(List.of(command, file, "--seed", usedSeed));
        if (duration != null) {
            args.addAll(List.of("--duration", Durations.format(duration)));
        }
        return Output.command(args.toArray());
    }
}
