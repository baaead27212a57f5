package dev.hustings.harness.scenario;

import dev.hustings.harness.client.Operation;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Tree;
import dev.hustings.harness.text.Yaml;
import dev.hustings.history.Names;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Step;
import dev.hustings.report.Text;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes steps as {@link ScriptReader} reads them. */
public final class ScriptWriter {
    private ScriptWriter() {}

    /** A step's key in a script. */
    public static String action(Step step) {
        return entry(step).getKey();
    }

    /** A step as a line of a script. */
    public static String line(Step step) {
        Map.Entry<String, Object> entry = entry(step);
        return entry.getKey() + ": " + Yaml.flow(Tree.of(Place.JAVA, "", entry.getValue()));
    }

    static List<Map<String, Object>> data(List<Step> steps) {
        return steps.stream()
                .map(ScriptWriter::entry)
                .map(entry -> Map.of(entry.getKey(), entry.getValue()))
                .toList();
    }

    static String yaml(List<Step> steps, List<String> notes) {
        var out = new StringBuilder(steps.isEmpty() ? "script: []\n" : "script:\n");
        append(out, "  ", steps, notes);
        return out.toString();
    }

    static String comment(String text) {
        return Text.forTerminal(text).lines().map(line -> "# " + line).collect(Collectors.joining("\n"));
    }

    private static void append(StringBuilder out, String indent, List<Step> steps, List<String> notes) {
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.Repeat loop && !loop.steps().isEmpty()) {
                out.append(indent + "- repeat:\n" + indent + "    times: " + loop.times() + "\n" + indent
                        + "    steps:\n");
                append(out, indent + "      ", loop.steps(), List.of());
            } else {
                String line = indent + "- " + line(steps.get(i));
                String note = i < notes.size() ? comment(notes.get(i)).replace("\n", " ") : "";
                out.append(line);
                out.append(note.isEmpty() ? "" : " ".repeat(Math.max(2, 72 - line.length())) + note);
                out.append('\n');
            }
        }
    }

    private static Map.Entry<String, Object> entry(Step step) {
        if (step instanceof Step.Isolate s) {
            return Map.entry("isolate", nodes(s.nodes()));
        } else if (step instanceof Step.Partition s) {
            return Map.entry("partition", s.groups());
        } else if (step instanceof Step.Links s) {
            return Map.entry("links", s.pairs());
        } else if (step instanceof Step.Shaped s) {
            return Map.entry("partition", s.shape());
        } else if (step instanceof Step.Impair s) {
            return impairment(s.route(), s.impairment());
        } else if (step instanceof Step.Flap s) {
            Map<String, Object> keys = route(s.route());
            keys.putAll(map("down", s.down(), "up", s.up(), "times", s.times()));
            return Map.entry("flap", keys);
        } else if (step instanceof Step.Control s) {
            return Map.entry(Names.of(s.action()), nodes(s.nodes()));
        } else if (step instanceof Step.Skew s) {
            Duration jump = s.jump().isZero() && s.rate() != null && s.strobe() == null ? null : s.jump();
            return Map.entry(
                    "clock", map("node", nodes(s.nodes()), "jump", jump, "rate", s.rate(), "strobe", s.strobe()));
        } else if (step instanceof Step.Truncate s) {
            return Map.entry("truncate", map("node", s.node(), "file", s.file(), "bytes", s.bytes()));
        } else if (step instanceof Step.FlipBit s) {
            return Map.entry("flip-bit", map("node", s.node(), "file", s.file(), "offset", s.offset()));
        } else if (step instanceof Step.Sync s) {
            return s.fail()
                    ? Map.entry("fail-sync", nodes(s.nodes()))
                    : Map.entry("slow-sync", map("node", nodes(s.nodes()), "by", s.delay()));
        } else if (step instanceof Step.Writes s) {
            return Map.entry("writes", s.on() ? "on" : "off");
        } else if (step instanceof Step.Heal s) {
            return Map.entry("heal", s.scope());
        } else if (step instanceof Step.HealRoute s) {
            return Map.entry("heal", route(s.route()));
        } else if (step instanceof Step.Inject s) {
            return Map.entry("inject", map("node", s.node(), "class", s.className()));
        } else if (step instanceof Step.Exec s) {
            return Map.entry("exec", map("node", s.node(), "run", s.words(), "timeout", s.timeout()));
        } else if (step instanceof Step.Await s) {
            Map<String, Object> await = map(
                    "event",
                    s.pattern() == null ? s.trigger() : null,
                    "log",
                    s.pattern(),
                    "node",
                    s.node(),
                    "as",
                    s.as(),
                    s.optional() ? "within" : "timeout",
                    s.limit());
            return Map.entry("await", await.equals(Map.of("event", s.trigger())) ? s.trigger() : await);
        } else if (step instanceof Step.Name s) {
            Map<String, Object> names = new LinkedHashMap<>(s.names());
            names.putAll(map("except", s.except().isEmpty() ? null : s.except()));
            return Map.entry("name", names);
        } else if (step instanceof Step.Sleep s) {
            return Map.entry("sleep", s.duration());
        } else if (step instanceof Step.At s) {
            return Map.entry("at", s.offset());
        } else if (step instanceof Step.Repeat s) {
            return Map.entry("repeat", map("times", s.times(), "steps", data(s.steps())));
        } else if (step instanceof Step.Call s) {
            return Map.entry(s.f(), call(s));
        } else if (step instanceof Step.ExpectLeader s) {
            return Map.entry("expect", map("leader", s.node()));
        }
        var s = (Step.ExpectElection) step;
        return Map.entry("expect", map("stood", s.stood(), "votes", s.votes(), "winner", s.winner()));
    }

    private static Map<String, Object> call(Step.Call s) {
        var operation = new Operation(s.f(), s.key(), s.value());
        return map(
                "node",
                s.node(),
                "key",
                s.key(),
                "from",
                operation.from(),
                s.f().equals(Operation.CAS) ? "to" : "value",
                operation.to(),
                "timeout",
                s.timeout(),
                "wait",
                s.background() ? false : null,
                "expect",
                s.expect(),
                "returns",
                s.returns() == null ? null : String.valueOf(s.returns().get(0)));
    }

    private static Map.Entry<String, Object> impairment(Route route, Impairment impairment) {
        Map<String, Object> keys = route(route);
        if (impairment instanceof Impairment.Loss i) {
            keys.put("rate", i.rate());
        } else if (impairment instanceof Impairment.Duplicate i) {
            keys.put("rate", i.rate());
        } else if (impairment instanceof Impairment.Delay i) {
            keys.putAll(map("by", i.by(), "jitter", i.jitter().isZero() ? null : i.jitter()));
        } else if (impairment instanceof Impairment.Reorder i) {
            keys.putAll(map("rate", i.rate(), "by", i.by()));
        } else if (impairment instanceof Impairment.Throttle i) {
            keys.put("bytes-per-second", i.bytesPerSecond());
        }
        return Map.entry(impairment.getClass().getSimpleName().toLowerCase(Locale.ROOT), keys);
    }

    private static Map<String, Object> route(Route route) {
        Map<String, Object> keys = route.both()
                ? map("between", List.of(nodes(route.from()), nodes(route.to())))
                : map("from", nodes(route.from()), "to", nodes(route.to()));
        keys.putAll(map("from-port", port(route.fromPort()), "to-port", port(route.toPort())));
        return keys;
    }

    private static @Nullable Integer port(int port) {
        return port == 0 ? null : port;
    }

    private static Object nodes(List<String> words) {
        return words.size() == 1 ? words.get(0) : words;
    }

    /** Keys and values by turns; a null value leaves its key out. */
    private static Map<String, Object> map(@Nullable Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                map.put(String.valueOf(pairs[i]), value);
            }
        }
        return map;
    }
}
