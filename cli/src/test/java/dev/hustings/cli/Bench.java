package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.Event;
import dev.hustings.history.format.Histories;
import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A folder in which a test writes scenarios and runs them through the command line. */
record Bench(Path dir) {
    /** What a command did. */
    record Outcome(int code, String text, Path out) {
        /** Asserts the exit code, and gives the output with each run of spaces as one. */
        String expect(int expected) {
            assertThat(code).as(text).isEqualTo(expected);
            return text.replaceAll(" +", " ");
        }

        <E extends Event> List<E> events(Class<E> type) {
            return Histories.read(out.resolve("history.jsonl")).events().stream()
                    .filter(type::isInstance)
                    .map(type::cast)
                    .toList();
        }

        List<String> log(String node) throws IOException {
            return Files.readAllLines(out.resolve("nodes/" + node + ".log"));
        }
    }

    /** Copies in the test server and its system file, awkward.yaml. */
    Bench withAwkwardServer() throws IOException {
        Needs.program("python3");
        for (String name : List.of("awkward.py", "awkward.yaml")) {
            try (var in = Objects.requireNonNull(Bench.class.getResourceAsStream(name))) {
                Files.copy(in, dir.resolve(name));
            }
        }
        return this;
    }

    Outcome on(String command, String scenario) throws IOException {
        return on(command, Files.writeString(dir.resolve("scenario.yaml"), scenario));
    }

    Outcome on(String command, Path scenario, String... more) throws IOException {
        Path out = Files.createTempDirectory(dir, "out");
        Outcome done = hustings(Stream.concat(Stream.of(command, scenario, "--out", out), Stream.of(more))
                .toArray());
        return new Outcome(done.code(), done.text(), out);
    }

    Outcome hustings(Object... args) {
        Cli done = Cli.of(args);
        return new Outcome(done.code(), done.output(), dir);
    }
}
