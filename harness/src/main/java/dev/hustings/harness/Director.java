package dev.hustings.harness;

import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.Plan;
import dev.hustings.harness.script.Performer;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Step;
import dev.hustings.nemesis.Trigger;
import dev.hustings.nemesis.strategy.Experience;
import dev.hustings.nemesis.strategy.FixedInterval;
import dev.hustings.nemesis.strategy.Guided;
import dev.hustings.nemesis.strategy.Strategy;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Takes a run's steps from its script, a strategy or a test, has them performed, and keeps their transcript. */
final class Director {
    /** A test's pauses shorter than this are not worth a step in its replay. */
    private static final Duration NOTABLE_PAUSE = Duration.ofMillis(20);

    /**
     * How many episodes a short run may add, to try the kinds of fault that it has not. They are counted rather than
     * timed, since a busy machine makes each longer.
     */
    private static final int OVERTIME = 8;

    private final Plan plan;
    private final Recorder recorder;
    private final Performer performer;
    private final Transcript transcript;
    private long lastStep;

    Director(Plan plan, Recorder recorder, Performer performer, Transcript transcript) {
        this.plan = plan;
        this.recorder = recorder;
        this.performer = performer;
        this.transcript = transcript;
        this.lastStep = recorder.now();
    }

    Performer performer() {
        return performer;
    }

    /** Injects random faults for the scenario's duration. */
    void improvise(Random random, @Nullable Experience experience) {
        long end = recorder.now() + plan.duration().toNanos();
        Strategy strategy = strategy(random, experience);
        recorder.listen(strategy::observe);
        play(List.of(Step.Await.of(Trigger.SETTLED)));
        // Each of the user's faults comes once at the start, however short the run, and then now and again.
        List<String> own = plan.custom().faults();
        own.forEach(fault -> inject(fault, random));
        for (int added = 0; ; added += recorder.now() >= end ? 1 : 0) {
            performer.endAt(added <= OVERTIME && recorder.locked(strategy::hasUntried) ? Long.MAX_VALUE : end);
            if (performer.isOver()) {
                return;
            }
            play(recorder.state(strategy::next));
            if (!own.isEmpty() && random.nextBoolean() && !performer.isOver()) {
                inject(own.get(random.nextInt(own.size())), random);
            }
        }
    }

    private Strategy strategy(Random random, @Nullable Experience experience) {
        Duration interval = plan.interval();
        if (plan.faults().isEmpty()) {
            Duration pause = plan.custom().faults().isEmpty()
                    ? plan.duration()
                    : plan.subject().info().electionTimeout();
            return state -> List.of(new Step.Sleep(pause));
        } else if (interval != null) {
            return new FixedInterval(recorder.header(), interval, random);
        }
        return experience != null
                ? new Guided(recorder.header(), random, experience)
                : new Guided(recorder.header(), random);
    }

    private void inject(String fault, Random random) {
        boolean led = recorder.state(state -> state.leader().isPresent());
        step(new Step.Inject(random.nextBoolean() && led ? Cast.LEADER : Cast.ANY, fault));
    }

    void play(List<Step> steps) {
        int next = 0;
        try {
            while (next < steps.size() && !performer.isOver()) {
                step(steps.get(next++));
            }
        } catch (Stopped e) {
            transcript.rest(steps.subList(next, steps.size()));
            throw e;
        }
    }

    /** Returns what the step came to, in words. */
    String step(Step step) {
        transcript.begin(step);
        long began = recorder.now();
        String outcome = performer.perform(step);
        lastStep = recorder.now();
        transcript.done(step instanceof Step.Await ? lastStep : began, outcome);
        return outcome;
    }

    /** Adds the time that has passed since the last step to the transcript. */
    void notePause() {
        Duration pause = Duration.ofMillis((recorder.now() - lastStep) / 1_000_000);
        if (pause.compareTo(NOTABLE_PAUSE) > 0) {
            transcript.begin(new Step.Sleep(pause));
            lastStep = recorder.now();
        }
    }
}
