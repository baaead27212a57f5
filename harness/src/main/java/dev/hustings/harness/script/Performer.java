package dev.hustings.harness.script;

import dev.hustings.checkers.election.Monitor;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.cluster.LiveCluster;
import dev.hustings.harness.load.Clients;
import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.ScriptWriter;
import dev.hustings.harness.text.Durations;
import dev.hustings.history.Header;
import dev.hustings.history.Names;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import dev.hustings.nemesis.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Carries out steps, one at a time. A step that cannot be done throws {@link Stopped}. */
public final class Performer {
    private final Recorder recorder;
    private final Header header;
    private final @Nullable Clients clients;
    private final Cast cast;
    private final Faults faults;
    private final Waits waits;
    private final Expectations expectations;
    private final List<CompletableFuture<?>> background = new ArrayList<>();
    private boolean healed = true;
    private long zero;
    private long end = Long.MAX_VALUE;
    private Clients.@Nullable Result lastResult;

    public Performer(LiveCluster cluster, @Nullable Clients clients, Random random) {
        this.recorder = cluster.recorder();
        this.header = recorder.header();
        this.clients = clients;
        this.cast = new Cast(header, random);
        this.faults = new Faults(cluster, random);
        this.waits = new Waits(recorder, cluster.logs());
        this.expectations = new Expectations(recorder);
        this.zero = recorder.now();
    }

    /** Cuts sleeps and optional waits short at this time, when a random run is over. */
    public void endAt(long time) {
        end = time;
    }

    public boolean isOver() {
        return recorder.now() >= end;
    }

    /** Does a step, and returns what it came to in words, which may be none. */
    public String perform(Step step) {
        recorder.checkRunning();
        if (step instanceof Step.Repeat loop) {
            for (int i = 0; i < loop.times(); i++) {
                loop.steps().forEach(this::perform);
            }
            return "";
        } else if (step instanceof Step.Sleep sleep) {
            sleep(sleep.duration());
            return "";
        } else if (step instanceof Step.At at) {
            zero = at.offset().isZero() ? recorder.now() : zero;
            sleep(at.offset().minusNanos(recorder.now() - zero));
            return "";
        }
        Optional<List<List<String>>> nodes = resolve(step);
        if (nodes.isEmpty()) {
            Scripts.gives(step).forEach(name -> cast.name(name, Optional.empty()));
            return "skipped";
        }
        return perform(step, nodes.get());
    }

    private String perform(Step step, List<List<String>> nodes) {
        if (step instanceof Step.Await await) {
            return await(await, nodes.isEmpty() ? null : nodes.get(0).get(0));
        } else if (step instanceof Step.Name naming) {
            List<String> given = new ArrayList<>();
            for (String name : naming.names().keySet()) {
                String node = nodes.get(given.size()).get(0);
                cast.name(name, Optional.of(node));
                given.add(name + "=" + node);
            }
            return String.join(" ", given);
        } else if (step instanceof Step.Flap flap) {
            // The ends are settled once, so that what is healed is what was cut.
            for (int i = 0; i < flap.times(); i++) {
                perform(new Step.Impair(flap.route(), new Impairment.Cut()), nodes);
                sleep(flap.down());
                perform(new Step.HealRoute(flap.route()), nodes);
                sleep(flap.up());
            }
            return nodes.toString();
        } else if (step instanceof Step.ExpectLeader) {
            expectations.leader(nodes.get(0).get(0));
            return "";
        } else if (step instanceof Step.ExpectElection s) {
            expectations.election(
                    nodes.get(0).get(0),
                    s.votes(),
                    nodes.size() > 1 ? nodes.get(1).get(0) : s.winner());
            return "";
        }
        waits.stepBegins();
        if (healed && step.kind() != null) {
            waits.roundBegins();
            expectations.roundBegins();
            healed = false;
        }
        healed |= step instanceof Step.Heal heal && heal.scope() == Step.Scope.ALL;
        String text = step instanceof Step.Call call ? call(call, nodes.get(0).get(0)) : faults.apply(step, nodes);
        waits.stepDone();
        return text;
    }

    /** The nodes that a step means, waiting for one to take a role if need be; empty if the step is to be skipped. */
    private Optional<List<List<String>>> resolve(Step step) {
        List<List<String>> words = Scripts.words(step);
        if (cast.anyVoid(words)) {
            return Optional.empty();
        }
        Duration limit = header.random() ? header.subject().electionTimeout().multipliedBy(2) : patience();
        Optional<List<List<String>>> nodes = recorder.await(
                limit,
                () -> recorder.state(state -> {
                    Optional<List<List<String>>> found =
                            cast.resolve(words, state).filter(all -> !namesAnException(step, all));
                    if (found.isPresent()) {
                        words.stream()
                                .flatMap(List::stream)
                                .forEach(word -> cast.ledBy(word).ifPresent(waits::sawLeader));
                    }
                    return found;
                }));
        if (nodes.isEmpty() && !header.random()) {
            throw Stopped.gaveUp("no node had the role that '" + ScriptWriter.line(step) + "' names, for "
                    + Durations.format(limit));
        }
        return nodes;
    }

    /** A role that only one node has, such as the leader's, must wait until it passes to a node that is not excepted. */
    private static boolean namesAnException(Step step, List<List<String>> nodes) {
        int last = nodes.size() - 1;
        return step instanceof Step.Name
                && nodes.subList(0, last).stream().flatMap(List::stream).anyMatch(nodes.get(last)::contains);
    }

    /** Longer than the liveness check waits, so that it speaks first. */
    public Duration patience() {
        return Duration.ofSeconds(recorder.monitor(Monitor::deadline).toSeconds() * 2 + 5);
    }

    private Duration beforeEnd(Duration limit) {
        return Duration.ofNanos(Math.min(limit.toNanos(), end - recorder.now()));
    }

    private void sleep(Duration duration) {
        recorder.awaitTrue(beforeEnd(duration), () -> false);
    }

    private String await(Step.Await await, @Nullable String by) {
        Duration limit = await.limit() != null ? await.limit() : patience();
        // A starved machine can keep a stretch from being judged, which is no reason to stop unless a limit was set.
        boolean settling = await.trigger() == Trigger.SETTLED && await.limit() == null;
        Optional<String> node =
                waits.await(await.trigger(), by, await.pattern(), await.optional() ? beforeEnd(limit) : limit);
        if (node.isEmpty() && !await.optional() && !settling) {
            throw Stopped.gaveUp("waited " + Durations.format(limit) + " in vain for "
                    + (await.pattern() != null ? "a line with '" + await.pattern() + "'" : Names.of(await.trigger()))
                    + (by == null ? "" : " on " + by));
        }
        if (await.as() != null) {
            cast.name(await.as(), node.filter(name -> !name.isEmpty()));
        }
        return node.orElse("did not happen");
    }

    private String call(Step.Call call, String node) {
        if (clients == null) {
            throw Stopped.gaveUp("the system has no client");
        }
        CompletableFuture<Clients.Result> result = clients.call(
                        node, new Operation(call.f(), call.key(), call.value()), call.timeout())
                .thenApply(done -> {
                    // A call that the run's end cut short says nothing of the system.
                    if (recorder.stopped().isEmpty()) {
                        expectations.call(call, node, done);
                    }
                    return done;
                });
        if (call.background()) {
            background.removeIf(CompletableFuture::isDone);
            background.add(result);
        } else {
            lastResult = clients.await(result);
        }
        return node;
    }

    /** How the last operation that was waited for ended. */
    public Optional<Clients.Result> lastResult() {
        return Optional.ofNullable(lastResult);
    }

    /** Waits for the operations that were left running, each of which has a timeout. */
    public void awaitBackground() {
        recorder.awaitTrue(Duration.ofDays(365), () -> background.stream().allMatch(CompletableFuture::isDone));
    }
}
