package dev.hustings.harness.probe;

import dev.hustings.harness.record.NodeLogs.Line;
import dev.hustings.harness.scenario.SystemSpec;
import dev.hustings.history.Event;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether a system's nodes came up, and why not. */
final class Starts {
    static final String BIND = "Make the server listen on ${node.ip} or 0.0.0.0: others cannot reach its 127.0.0.1.";

    private Starts() {}

    static List<Finding> succeeded(Seen seen) {
        List<Finding> findings = new ArrayList<>();
        String ports = seen.ports().isEmpty() ? "" : ", on " + Seen.describe(seen.ports());
        findings.add(Finding.ok("start", String.join(", ", seen.nodes()) + " ready" + ports, List.of()));
        if (!seen.system().setup().isEmpty()) {
            findings.add(Finding.ok("setup", "Every command succeeded", List.of()));
        }
        seen.exits().stream()
                .findFirst()
                .map(exit -> new Finding(
                        seen.system().info().restartOnExit() ? Finding.Level.NOTE : Finding.Level.PROBLEM,
                        "start",
                        exit.node() + " exited with code " + exit.exitCode() + ", though there was no fault",
                        Objects.requireNonNullElse(exit.detail(), "").lines().toList(),
                        seen.system().info().restartOnExit()
                                ? null
                                : "If it is meant to quit, and be started again, add `restart-on-exit: true`."))
                .ifPresent(findings::add);
        return findings;
    }

    /** Adds what to change to the message with which the start was given up. */
    static Finding failed(Seen seen, String message) {
        String what = message.lines().findFirst().orElse("");
        List<String> rest = message.lines()
                .skip(1)
                .map(line -> line.replaceFirst("^  ", ""))
                .toList();
        SystemSpec.Ready ready = seen.system().ready();
        if (!seen.exits().isEmpty()) {
            return Finding.problem(
                    "start", what, rest, mendCommand(seen, seen.exits().get(0)));
        } else if (seen.unready().isEmpty()) {
            return Finding.problem("setup", what, rest, "Correct the command. It runs once, when `ready` holds.");
        } else if (ready.port() != 0 && !seen.ports().contains(ready.port())) {
            return Finding.problem(
                    "ready.port",
                    what,
                    rest,
                    seen.ports().isEmpty()
                            ? BIND
                            : "Write `ready: { port: " + seen.ports().first() + " }`.");
        }
        Pattern pattern = ready.log();
        if (pattern == null || !Seen.matching(seen.lines(), List.of(pattern)).isEmpty()) {
            return Finding.problem("ready", what, rest, "If the node is only slow, raise `ready.within`.");
        }
        return HiddenLogs.find(seen, List.of(pattern)).orElseGet(() -> {
            List<Line> likely = Clue.READY.likely(seen.lines(), pattern.pattern());
            return likely.isEmpty()
                    ? Finding.problem("ready.log", what, rest, "Match a line that it prints, or give `ready.port`.")
                    : Finding.problem(
                            "ready.log",
                            what + " Likely lines:",
                            Clue.READY.show(likely),
                            "Try `ready: { log: " + Clue.READY.pattern(likely.get(0)) + " }`.");
        });
    }

    private static String mendCommand(Seen seen, Event.Lifecycle exit) {
        List<String> command = seen.command(exit.node());
        Path beside = seen.run().cluster().plan().dir();
        Optional<String> relative = command.stream()
                .filter(word -> word.matches("[\\w.-][\\w./-]*") && Files.isRegularFile(beside.resolve(word)))
                .findFirst();
        if (relative.isPresent()) {
            return "A node starts in its own folder: write ${scenario.dir}/"
                    + Path.of(relative.get()).normalize() + " for " + relative.get() + ".";
        }
        String program = command.get(0);
        if (program.contains("${") || seen.system().image() != null) {
            return "Check that " + program + " is the server, in a version that takes these arguments.";
        }
        Optional<Path> found = locate(program, seen.run().folder().data(exit.node()));
        if (found.isEmpty()) {
            return (program.contains("/") ? "There is no file " + program : "There is no " + program + " on the PATH")
                    + ". Install it, or give its full path in `start`.";
        }
        return Files.isExecutable(found.get())
                ? "The program was " + found.get() + ". Check that it is the server, in a version that takes these"
                        + " arguments."
                : found.get() + " is not executable: `chmod +x` it, or put its interpreter before it.";
    }

    private static Optional<Path> locate(String program, Path workingDir) {
        String path = program.contains("/") ? "" : Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.of(path.split(File.pathSeparator, -1))
                .map(dir -> workingDir.resolve(dir).resolve(program))
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
