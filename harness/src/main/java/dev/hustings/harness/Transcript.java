package dev.hustings.harness;

import dev.hustings.harness.scenario.Scenario;
import dev.hustings.nemesis.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a run did, as a script. Steps keep their roles and triggers, and a comment says what each came to this time. */
final class Transcript {
    private final List<Step> steps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Notes a step before it is done, since it may be the one that ends the run. */
    void begin(Step step) {
        steps.add(step);
        notes.add("");
    }

    void done(long time, String outcome) {
        if (!outcome.isEmpty()) {
            notes.set(notes.size() - 1, String.format(Locale.ROOT, "%.3f s: %s", time / 1e9, outcome));
        }
    }

    /** Adds steps that the run did not get to, without which those before would test less. */
    void rest(List<Step> more) {
        steps.addAll(more);
    }

    String toYaml(Scenario scenario, long seed) {
        return scenario.with("seed", seed)
                .toYaml(
                        "What one run did. Real processes are not deterministic, so another may go differently.",
                        steps,
                        notes);
    }
}
