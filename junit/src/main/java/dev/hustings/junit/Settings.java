package dev.hustings.junit;

import dev.hustings.harness.RunOptions;
import dev.hustings.harness.Store;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Tree;
import dev.hustings.harness.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What a build sets from outside, as system properties or in {@code junit-platform.properties}. */
record Settings(ExtensionContext context) {
    private static final int MAX_SEEDS = 100_000;

    /** A CI server passes a variable that is not set as an empty value. */
    private Optional<Tree> get(String name) {
        String key = "hustings." + name;
        return context.getConfigurationParameter(key)
                .filter(value -> !value.isBlank())
                .map(value -> Tree.of(new Place("property", 0), key, value.strip()));
    }

    long firstSeed() {
        return get("seed")
                .map(seed -> seed.whole(Long.MIN_VALUE, Long.MAX_VALUE))
                .orElseGet(Store::randomSeed);
    }

    /** A seed on its own repeats one run. */
    int seeds(int usual) {
        return get("seeds")
                .orElse(Tree.of(new Place("@FaultTest", 0), "seeds", get("seed").isPresent() ? 1 : usual))
                .integer(1, MAX_SEEDS);
    }

    Duration budget(Duration usual) {
        return get("budget").map(Tree::positiveDuration).orElse(usual);
    }

    /** The scenario under the test's name. A script keeps its own length. */
    Scenario apply(Scenario scenario) {
        Scenario named = scenario.name(name());
        return get("duration")
                .filter(duration -> scenario.plan().script() == null)
                .map(duration -> named.duration(duration.positiveDuration()))
                .orElse(named);
    }

    private String name() {
        return context.getRequiredTestClass().getSimpleName() + "."
                + context.getRequiredTestMethod().getName();
    }

    /** A new folder, by default in the one that the build tool cleans. */
    Path newFolder() {
        boolean gradle = Files.isDirectory(Path.of("build")) && !Files.exists(Path.of("pom.xml"));
        Path store =
                get("store").map(dir -> Path.of(dir.text())).orElse(Path.of(gradle ? "build" : "target", "hustings"));
        return Store.next(store.toAbsolutePath(), name());
    }

    RunOptions newRun(long seed) {
        Path dir = newFolder();
        return new RunOptions(seed, dir, Words.join(List.of("hustings", "replay", dir.toString())));
    }

    /** The Maven command that runs this test alone with this seed. */
    String repeat(long seed) {
        String test = context.getRequiredTestClass().getName().replaceFirst(".*\\.", "") + "#"
                + context.getRequiredTestMethod().getName();
        return "mvn test "
                + Words.join(List.of("-Dtest=" + test, "-Dhustings.seed=" + seed))
                + get("duration")
                        .map(duration -> " " + Words.join(List.of("-Dhustings.duration=" + duration.text())))
                        .orElse("");
    }
}
