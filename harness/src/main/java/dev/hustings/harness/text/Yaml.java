package dev.hustings.harness.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** YAML to and from trees. Every scalar is text, so {@code no} and {@code 1.10} stay as they were written. */
public final class Yaml {
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_VALUES = 2_000_000;

    private record Anchored(Tree tree, int values) {}

    private final String file;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;

    private Yaml(String file, byte[] bytes) {
        this.file = file;
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(MAX_BYTES).build();
        this.events = new Parse(settings)
                .parseInputStream(new ByteArrayInputStream(bytes))
                .iterator();
    }

    public static Tree read(Path file) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new ScenarioException(file + (Files.exists(file) ? ": is a folder, not a file" : ": no such file"));
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in.readNBytes(MAX_BYTES + 1));
        } catch (IOException e) {
            throw new ScenarioException(file + ": cannot be read: " + e, e);
        }
    }

    public static Tree read(String file, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new Place(file, 0).error("the file is over the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        try {
            return new Yaml(file, bytes).document();
        } catch (MarkedYamlEngineException e) {
            throw explain(file, e);
        } catch (YamlEngineException e) {
            throw new Place(file, 0)
                    .error(
                            e.getCause() instanceof CharacterCodingException
                                    ? "this is not UTF-8 text; save it as UTF-8"
                                    : "not YAML: " + e.getMessage());
        }
    }

    private static ScenarioException explain(String file, MarkedYamlEngineException e) {
        String line =
                e.getProblemMark().map(mark -> mark.createSnippet(0, 1000)).orElse("");
        String problem = String.valueOf(e.getProblem());
        String advice = "";
        if (line.contains("${") && String.valueOf(e.getContext()).contains("flow")) {
            advice = ". Inside [...] or {...} YAML needs placeholders quoted, as in \"${node.ip}\"";
        } else if (problem.contains("escape")) {
            advice = ". Put a regular expression in single quotes, where a backslash is plain";
        } else if (problem.contains("'`'")) {
            advice = ". Remove the Markdown fence around it";
        } else if (problem.contains("mapping values")) {
            advice =
                    ". Check the indentation, that an ordinary space follows each key's colon, and that text with ': ' in it is quoted";
        } else if (problem.contains("TAB")) {
            advice = ". Indent with spaces, not tabs";
        }
        return new Place(
                        file, e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0))
                .error("not YAML: " + problem.strip() + advice);
    }

    private Tree document() {
        List<Tree> documents = new ArrayList<>();
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent root) {
                Tree tree = node(root, "", place(root), 0);
                if (!tree.isText() || !tree.rawText().isEmpty()) {
                    documents.add(tree);
                }
            }
        }
        if (documents.size() != 1) {
            throw documents.isEmpty()
                    ? new Place(file, 0).error("the file is empty")
                    : documents.get(1).error("a second document begins here, but a file holds one");
        }
        return documents.get(0);
    }

    private Place place(Event event) {
        return new Place(
                file, event.getStartMark().map(mark -> mark.getLine() + 1).orElse(0));
    }

    private Tree node(Event event, String label, Place place, int depth) {
        int before = values++;
        if (depth > MAX_DEPTH || values > MAX_VALUES) {
            throw place.error(
                    "over the limit of " + (depth > MAX_DEPTH ? MAX_DEPTH + " levels" : MAX_VALUES + " values"));
        }
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw place.unknown("anchor", alias.getAlias().getValue(), anchors.keySet());
            }
            values += anchored.values();
            return anchored.tree();
        }
        Object content = event instanceof ScalarEvent scalar
                ? scalar.getValue()
                : event instanceof SequenceStartEvent ? items(label, depth) : entries(depth);
        Tree tree = Tree.of(place, label, content);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(tree, values - before)));
        return tree;
    }

    private List<Tree> items(String label, int depth) {
        List<Tree> items = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            items.add(node(next, label, place(next), depth + 1));
        }
        return items;
    }

    private Map<String, Tree> entries(int depth) {
        Map<String, Tree> entries = new LinkedHashMap<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            if (!(next instanceof ScalarEvent key)) {
                throw place(next).error("a key must be plain text");
            }
            Tree first = entries.put(key.getValue(), node(events.next(), key.getValue(), place(key), depth + 1));
            if (first != null) {
                throw place(key)
                        .error("'" + key.getValue() + "' is given twice, first on line "
                                + first.place().line());
            }
        }
        return entries;
    }

    /** The tree as an indented document. */
    public static String block(Tree tree) {
        return dump(tree.plain(), FlowStyle.BLOCK);
    }

    /** The tree on one line. */
    public static String flow(Tree tree) {
        String list = dump(List.of(tree.plain()), FlowStyle.FLOW).strip();
        return list.substring(1, list.length() - 1);
    }

    private static String dump(Object plain, FlowStyle style) {
        return new Dump(DumpSettings.builder()
                        .setSchema(new FailsafeSchema())
                        .setDefaultFlowStyle(style)
                        .setSplitLines(false)
                        .setWidth(Integer.MAX_VALUE)
                        .setDereferenceAliases(true)
                        .build())
                .dumpToString(plain);
    }
}
