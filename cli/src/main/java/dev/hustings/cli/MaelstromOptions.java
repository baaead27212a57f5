package dev.hustings.cli;

import dev.hustings.harness.scenario.Scenario;
import dev.hustings.harness.text.Durations;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A Maelstrom node on the command line, in place of a scenario file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class MaelstromOptions {
    private static final int NODES = 3;

    @Option(
            names = "--maelstrom",
            paramLabel = "PROGRAM",
            required = true,
            description = "A Maelstrom lin-kv node, in place of a scenario. Its arguments go last, after --.")
    String program;

    @Option(
            names = "--election-timeout",
            paramLabel = "D",
            description = "The longest that the Maelstrom node waits before it stands. Default: 4s.")
    @Nullable
    Duration electionTimeout;

    Scenario scenario(List<String> args) {
        Map<String, Object> system = new LinkedHashMap<>();
        system.put("use", "maelstrom");
        system.put(
                "args",
                Stream.concat(Stream.of(program), args.stream())
                        .map(MaelstromOptions::word)
                        .toList());
        if (electionTimeout != null) {
            system.put("election-timeout", electionTimeout);
        }
        return Scenario.of(system).name("maelstrom").nodes(NODES);
    }

    /** A node runs in a folder of its own, so a word that names a file here must say where that is. */
    private static String word(String given) {
        var file = new File(given);
        boolean here = !file.isAbsolute() && (file.isFile() || (file.isDirectory() && given.matches(".*[./].*")));
        return (here ? "${scenario.dir}/" : "") + given.replace("${", "$${");
    }

    List<String> words() {
        List<String> words = new ArrayList<>(List.of("--maelstrom", program));
        if (electionTimeout != null) {
            words.addAll(List.of("--election-timeout", Durations.format(electionTimeout)));
        }
        return words;
    }
}
