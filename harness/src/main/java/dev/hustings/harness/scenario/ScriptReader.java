package dev.hustings.harness.scenario;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Fault;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import dev.hustings.history.Names;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Shape;
import dev.hustings.nemesis.Step;
import dev.hustings.nemesis.Trigger;
import java.nio.file.FileSystems;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a script's steps. */
final class ScriptReader {
    private static final List<String> ROUTE = List.of("from", "to", "between", "from-port", "to-port");

    private final Map<String, Function<Tree, Step>> readers = new LinkedHashMap<>();
    private final NodeWords words;
    private final SystemSpec subject;
    private final Placeholders placeholders;

    ScriptReader(List<SystemSpec> systems, Placeholders placeholders, UserClasses classes) {
        this.words = new NodeWords(systems);
        this.subject = systems.get(0);
        this.placeholders = placeholders;
        readers.put("await", this::await);
        readers.put("name", this::name);
        readers.put("isolate", nodes -> new Step.Isolate(words.several(nodes)));
        readers.put("partition", this::partition);
        readers.put("links", pairs -> new Step.Links(groups(pairs)));
        packets();
        for (Step.Action action : Step.Action.values()) {
            readers.put(Names.of(action), nodes -> new Step.Control(action, words.several(nodes)));
        }
        readers.put("clock", this::clock);
        disks();
        readers.put("writes", on -> new Step.Writes(on.flag()));
        readers.put("heal", this::heal);
        readers.put("sleep", time -> new Step.Sleep(time.duration()));
        readers.put("at", time -> new Step.At(time.duration()));
        readers.put("repeat", loop -> new Step.Repeat(times(loop.only("times", "steps")), read(loop.get("steps"))));
        readers.put("exec", this::exec);
        readers.put(
                "inject",
                tree -> new Step.Inject(
                        words.one(tree.only("node", "class").get("node")),
                        classes.verified(tree.get("class"), Fault.class)));
        for (String f : List.of(Operation.READ, Operation.WRITE, Operation.CAS)) {
            readers.put(f, call -> call(f, call.orUnder("node")));
        }
        readers.put("expect", this::expect);
    }

    List<Step> read(Tree script) {
        return script.list().stream().map(this::step).toList();
    }

    private Step step(Tree step) {
        if (!step.isMap() || step.map().size() != 1) {
            throw step.error(
                    "a step is one key and its value, such as '- kill: leader'; put its options under that key");
        }
        Map.Entry<String, Tree> entry = step.map().entrySet().iterator().next();
        Function<Tree, Step> reader = readers.get(entry.getKey());
        if (reader == null) {
            throw entry.getValue().place().unknown("step", entry.getKey(), readers.keySet());
        }
        return reader.apply(entry.getValue());
    }

    private static int times(Tree loop) {
        return loop.get("times").integer(1, 1_000_000);
    }

    private void packets() {
        impairment("cut", tree -> new Impairment.Cut());
        impairment("hold", tree -> new Impairment.Hold());
        impairment("loss", tree -> new Impairment.Loss(rate(tree)), "rate");
        impairment("duplicate", tree -> new Impairment.Duplicate(rate(tree)), "rate");
        impairment(
                "delay",
                tree -> new Impairment.Delay(
                        tree.get("by").duration(), tree.get("jitter", Tree::duration, Duration.ZERO)),
                "by",
                "jitter");
        impairment(
                "reorder",
                tree -> new Impairment.Reorder(rate(tree), tree.get("by", Tree::duration, Duration.ofMillis(20))),
                "rate",
                "by");
        impairment(
                "throttle",
                tree -> new Impairment.Throttle(tree.get("bytes-per-second").whole(1, 1L << 40)),
                "bytes-per-second");
        readers.put(
                "flap",
                flap -> new Step.Flap(
                        route(flap, "down", "up", "times"),
                        flap.get("down").duration(),
                        flap.get("up").duration(),
                        times(flap)));
    }

    private void impairment(String name, Function<Tree, Impairment> read, String... keys) {
        readers.put(name, tree -> new Step.Impair(route(tree, keys), read.apply(tree)));
    }

    private static double rate(Tree tree) {
        return tree.get("rate").number(0, 1);
    }

    private Route route(Tree route, String... more) {
        route.only(Stream.concat(ROUTE.stream(), Stream.of(more)).toList());
        int fromPort = route.get("from-port", Tree::port, 0);
        int toPort = route.get("to-port", Tree::port, 0);
        if (route.find("between").isEmpty()) {
            return new Route(words.ends(route.get("from")), words.ends(route.get("to")), false, fromPort, toPort);
        }
        List<Tree> ends = route.get("between").list();
        if (ends.size() != 2
                || route.find("from").isPresent()
                || route.find("to").isPresent()) {
            throw route.error("give either 'from' and 'to', or 'between' with two ends");
        }
        return new Route(words.ends(ends.get(0)), words.ends(ends.get(1)), true, fromPort, toPort);
    }

    private void disks() {
        readers.put(
                "truncate",
                tree -> new Step.Truncate(
                        words.one(tree.only("node", "file", "bytes").get("node")),
                        file(tree),
                        tree.get("bytes").whole(1, Long.MAX_VALUE)));
        readers.put(
                "flip-bit",
                tree -> new Step.FlipBit(
                        words.one(tree.only("node", "file", "offset").get("node")),
                        file(tree),
                        tree.orNull("offset", offset -> offset.whole(Long.MIN_VALUE, Long.MAX_VALUE))));
        readers.put(
                "slow-sync",
                tree -> new Step.Sync(
                        words.several(tree.only("node", "by").get("node")),
                        tree.get("by").positiveDuration(),
                        false));
        readers.put("fail-sync", nodes -> new Step.Sync(words.several(nodes), Duration.ZERO, true));
    }

    private static String file(Tree tree) {
        Tree file = tree.get("file");
        try {
            var unused = FileSystems.getDefault().getPathMatcher("glob:" + file.text());
        } catch (PatternSyntaxException e) {
            throw file.error("this is no pattern of file names: " + e.getDescription());
        }
        return SystemReader.within(file, file.text());
    }

    private Step partition(Tree tree) {
        if (tree.isText()) {
            return new Step.Shaped(tree.constant("shape", Shape.class));
        } else if (tree.list().size() < 2) {
            throw tree.error("a partition needs two groups or more; 'rest' stands for the nodes not named");
        }
        return new Step.Partition(groups(tree));
    }

    private List<List<String>> groups(Tree tree) {
        return tree.list().stream().map(words::several).toList();
    }

    private Step clock(Tree clock) {
        clock.only("node", "jump", "rate", "strobe");
        if (clock.find("jump").isEmpty()
                && (clock.find("rate").isEmpty() || clock.find("strobe").isPresent())) {
            throw clock.error("give a 'jump' or a 'rate'; a 'strobe' needs a 'jump'");
        }
        return new Step.Skew(
                words.several(clock.get("node")),
                clock.get("jump", Tree::signedDuration, Duration.ZERO),
                clock.orNull("rate", rate -> rate.number(0.01, 100)),
                clock.orNull("strobe", Tree::positiveDuration));
    }

    private Step heal(Tree heal) {
        return heal.isMap() ? new Step.HealRoute(route(heal)) : new Step.Heal(heal.constant("scope", Step.Scope.class));
    }

    private Step await(Tree given) {
        Tree await = given.orUnder("event").only("event", "log", "node", "as", "timeout", "within");
        String pattern = await.orNull("log", log -> log.pattern().pattern());
        Trigger trigger = pattern != null ? Trigger.LOG : await.get("event").constant("event", Trigger.class);
        if (trigger == Trigger.LOG && pattern == null) {
            throw await.error("give the pattern, as in { log: 'snapshot saved' }");
        } else if (await.find("timeout").isPresent() && await.find("within").isPresent()) {
            throw await.error(
                    "give 'timeout' (the run is unknown without it) or 'within' (the script goes on), not both");
        }
        return new Step.Await(
                trigger,
                await.orNull("node", words::one),
                pattern,
                await.orNull("as", as -> words.give(as, as.text())),
                await.find("within")
                        .or(() -> await.find("timeout"))
                        .map(Tree::duration)
                        .orElse(null),
                await.find("within").isPresent());
    }

    private Step name(Tree tree) {
        Map<String, Tree> given = tree.with("except", null).map();
        Map<String, String> names = new LinkedHashMap<>();
        List<String> except = tree.get("except", words::several, List.of());
        given.forEach((name, role) -> names.put(name, words.one(role)));
        given.forEach((name, role) -> words.give(role, name));
        return new Step.Name(names, except);
    }

    private Step exec(Tree exec) {
        exec.only("node", "run", "timeout");
        List<Template> command = Template.words(exec.get("run"));
        if (command.isEmpty()) {
            throw exec.get("run").error("the command is empty");
        }
        placeholders.words(command, subject.nodes().get(0).name());
        return new Step.Exec(
                words.one(exec.get("node")),
                command.stream().map(Template::text).toList(),
                exec.get("timeout", Tree::positiveDuration, Duration.ofSeconds(30)));
    }

    private Step call(String f, Tree call) {
        List<String> keys = new ArrayList<>(List.of("node", "key", "timeout", "wait", "expect"));
        keys.addAll(
                f.equals(Operation.READ)
                        ? List.of("returns")
                        : f.equals(Operation.WRITE) ? List.of("value") : List.of("from", "to"));
        call.only(keys);
        ClientFactory client = subject.client();
        if (client == null || !client.supports(f)) {
            throw call.error("the system has no client that can do this");
        }
        Object value =
                switch (f) {
                    case Operation.WRITE -> stored(call.get("value"));
                    case Operation.CAS -> List.of(stored(call.get("from")), stored(call.get("to")));
                    default -> null;
                };
        return new Step.Call(
                f,
                words.one(call.get("node")),
                call.get("key", key -> Operation.parse(key.text()), "x"),
                value,
                call.orNull("timeout", Tree::positiveDuration),
                !call.get("wait", Tree::flag, true),
                call.orNull("expect", type -> type.oneOf("outcome", List.of("ok", "fail", "info", "not-ok"))),
                call.orNull("returns", returns -> Arrays.asList(value(returns))));
    }

    private static @Nullable Object value(Tree tree) {
        return List.of("", "~", "null", "nil").contains(tree.rawText()) ? null : Operation.parse(tree.text());
    }

    private static Object stored(Tree tree) {
        return Objects.requireNonNullElseGet(value(tree), () -> {
            throw tree.error("expected a number or a word");
        });
    }

    private Step expect(Tree expect) {
        expect.only("leader", "stood", "votes", "winner");
        if (expect.find("leader").isPresent()) {
            return new Step.ExpectLeader(words.one(expect.only("leader").get("leader")));
        }
        return new Step.ExpectElection(
                words.one(expect.get("stood")),
                expect.orNull("votes", votes -> votes.integer(0, 1000)),
                expect.orNull(
                        "winner",
                        winner ->
                                winner.text().equals(Step.ExpectElection.NOBODY) ? winner.text() : words.one(winner)));
    }
}
