package dev.hustings.cli;

import dev.hustings.harness.text.Durations;
import dev.hustings.harness.text.ScenarioException;
import dev.hustings.history.format.BadHistoryException;
import dev.hustings.report.Text;
import dev.hustings.sandbox.SandboxException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code hustings} command. */
@Command(
        name = "hustings",
        description = "Breaks a real cluster, and checks its elections and its history.",
        footer = "%nExit codes: 0 valid, 1 invalid, 2 unknown, 254 bad arguments or input, 255 the harness failed.")
public final class Main {
    private static final List<String> COMMANDS = List.of(
            "init", "probe", "run", "hunt", "replay", "shrink", "check", "report", "system", "schema", "doctor");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    private static Class<?> command(String name) {
        return switch (name) {
            case "init" -> InitCommand.class;
            case "probe" -> ProbeCommand.class;
            case "run" -> RunCommand.class;
            case "hunt" -> HuntCommand.class;
            case "replay" -> ReplayCommand.class;
            case "shrink" -> ShrinkCommand.class;
            case "check" -> CheckCommand.class;
            case "report" -> ReportCommand.class;
            case "system" -> SystemCommand.class;
            case "schema" -> SchemaCommand.class;
            case "doctor" -> DoctorCommand.class;
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** As much of a command as the list of commands shows. */
    private static CommandSpec outline(Class<?> command) {
        CommandSpec spec = CommandSpec.create();
        spec.usageMessage()
                .description(Objects.requireNonNull(command.getAnnotation(Command.class))
                        .description());
        return spec;
    }

    public static void main(String[] args) {
        Interrupts.exit(execute(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                args));
    }

    /** Does a command, and returns its exit code. */
    static int execute(PrintWriter out, PrintWriter err, String... args) {
        CheckCommand check = CheckCommand.ifPlain(args);
        if (check != null) {
            try {
                return check.run(out, err);
            } catch (InterruptedException | RuntimeException | Error e) {
                return explain(e, err);
            }
        }
        var line = new CommandLine(new Main());
        // Building a command's model takes time, so only the one that is asked for is built.
        boolean named = args.length > 0 && COMMANDS.contains(args[0]);
        for (String name : named ? List.of(args[0]) : COMMANDS) {
            line.addSubcommand(name, named ? command(name) : outline(command(name)));
        }
        line.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Main::duration)
                .setParameterExceptionHandler((e, given) -> refuse(e, err))
                .setExecutionExceptionHandler((e, command, parsed) -> explain(e, err));
        try {
            return line.execute(args);
        } catch (Error e) {
            return explain(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static Duration duration(String text) {
        return Durations.parse(text)
                .filter(duration -> duration.toMillis() > 0)
                .orElseThrow(
                        () -> new CommandLine.TypeConversionException("'" + text + "' is not " + Durations.EXAMPLE));
    }

    private static int refuse(CommandLine.ParameterException e, PrintWriter err) {
        err.println(Text.forTerminal(String.valueOf(e.getMessage())));
        CommandLine.UnmatchedArgumentException.printSuggestions(e, err);
        CommandLine command = e.getCommandLine();
        err.print(
                command.getParent() == null
                        ? command.getUsageMessage()
                        : "Usage: " + command.getHelp().synopsis(7));
        return Exit.BAD_INPUT;
    }

    private static int explain(Throwable e, PrintWriter err) {
        boolean usersFault = e instanceof ScenarioException || e instanceof BadHistoryException;
        if (usersFault || e instanceof SandboxException || e instanceof UncheckedIOException) {
            err.println(Text.forTerminal(String.valueOf(e.getMessage())));
        } else {
            err.println("Hustings itself failed:");
            e.printStackTrace(err);
        }
        return usersFault ? Exit.BAD_INPUT : Exit.BROKEN;
    }
}
