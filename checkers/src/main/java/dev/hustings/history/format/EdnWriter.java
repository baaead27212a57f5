package dev.hustings.history.format;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import dev.hustings.history.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes history.edn: the operations and faults as Jepsen writes them, one map a line. */
public final class EdnWriter {
    private static final Pattern KEYWORD = Pattern.compile("[A-Za-z][\\w.*+!?-]*");
    private static final Set<String> READS = Set.of("read", "get");

    private EdnWriter() {}

    /**
     * Values are Jepsen's {@code [key value]} tuples if the history has several keys, and bare otherwise.
     *
     * @throws UncheckedIOException if the file cannot be written
     */
    public static void write(History history, Path file) {
        boolean tuples = writesTuples(history);
        Map<Integer, Op> open = new HashMap<>();
        Map<String, String> keywords = new HashMap<>();
        var line = new StringBuilder();
        int index = 0;
        try (Writer out = Files.newBufferedWriter(file, StandardCharsets.UTF_8)) {
            for (Event event : history.events()) {
                line.setLength(0);
                line.append("{:index ").append(index).append(", :time ").append(event.time());
                if (event instanceof Op op) {
                    Op invocation = op;
                    if (op.type() == Op.Type.INVOKE) {
                        open.put(op.process(), op);
                    } else {
                        invocation = Objects.requireNonNullElse(open.remove(op.process()), op);
                    }
                    Object value = value(op, invocation);
                    line.append(", :type :").append(Names.of(op.type()));
                    line.append(", :process ").append(op.process());
                    line.append(", :f ").append(keywords.computeIfAbsent(op.f(), EdnWriter::keyword));
                    Values.appendEdn(line.append(", :value "), tuples ? Arrays.asList(invocation.key(), value) : value);
                    if (op.node() != null) {
                        Values.appendEdn(line.append(", :node "), op.node());
                    }
                    if (op.error() != null) {
                        Values.appendEdn(line.append(", :error "), op.error());
                    }
                } else if (event instanceof Event.Fault fault) {
                    line.append(", :type :info, :process :nemesis, :f ").append(keyword(fault.action()));
                    Values.appendEdn(line.append(", :value "), fault.text());
                } else {
                    continue;
                }
                out.append(line.append("}\n"));
                index++;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the history has several keys. */
    public static boolean writesTuples(History history) {
        return history.events().stream()
                        .filter(event -> event instanceof Op op && op.type() == Op.Type.INVOKE)
                        .map(event -> ((Op) event).key())
                        .distinct()
                        .limit(2)
                        .count()
                > 1;
    }

    /** Knossos takes an operation's arguments from its completion, so one that has no result repeats them. */
    private static @Nullable Object value(Op op, Op invocation) {
        boolean hasResult = op.type() == Op.Type.OK && (op.value() != null || READS.contains(op.f()));
        return hasResult ? op.value() : invocation.value();
    }

    private static String keyword(String name) {
        return KEYWORD.matcher(name).matches()
                ? ":" + name
                : Values.appendEdn(new StringBuilder(), name).toString();
    }
}
