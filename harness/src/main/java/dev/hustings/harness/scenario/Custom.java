package dev.hustings.harness.scenario;

import dev.hustings.checkers.Check;
import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.linear.Model;
import dev.hustings.checkers.linear.OperationChecks;
import dev.hustings.harness.client.Fault;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Tree;
import dev.hustings.history.History;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model, checks and faults that a scenario adds as classes, under the key {@code custom}. */
public final class Custom {
    private final UserClasses classes;
    private final @Nullable Model<?, ?> model;
    private final List<Supplier<Check>> checks;
    private final List<String> faults;

    Custom(Tree custom, UserClasses classes) {
        custom.only("model", "checks", "faults");
        this.classes = classes;
        this.model =
                custom.orNull("model", name -> classes.maker(name, Model.class).get());
        this.checks = custom.get("checks", Tree::list, List.<Tree>of()).stream()
                .map(name -> classes.maker(name, Check.class))
                .toList();
        this.faults = custom.get("faults", Tree::list, List.<Tree>of()).stream()
                .map(name -> classes.verified(name, Fault.class))
                .toList();
    }

    /** The name of the model's class, if there is one. */
    public Optional<String> modelName() {
        return Optional.ofNullable(model).map(own -> own.getClass().getName());
    }

    /** Judges the operations against this model, or else the one that the history names. */
    public List<CheckResult> checkOperations(History history) {
        Model<?, ?> own = model;
        return own == null
                ? OperationChecks.of(history)
                : List.of(guarded("linearizability", own.getClass().getName(), () -> OperationChecks.of(history, own)));
    }

    /** Runs the added checks. */
    public List<CheckResult> check(History history) {
        return checks.stream()
                .map(maker -> guarded("custom", "A check's constructor", () -> check(maker.get(), history)))
                .toList();
    }

    private static CheckResult check(Check check, History history) {
        return guarded(check.getClass().getSimpleName(), check.getClass().getName(), () -> check.check(history));
    }

    /** The user's code that throws makes its check unknown, so the run's other results are kept. */
    private static CheckResult guarded(String name, String culprit, Supplier<CheckResult> check) {
        try {
            return Objects.requireNonNull(check.get(), "it returned null");
        } catch (RuntimeException | AssertionError | LinkageError e) {
            return new CheckResult(name, Verdict.UNKNOWN, culprit + " threw " + e);
        }
    }

    /** The classes of the faults that a random run mixes in. */
    public List<String> faults() {
        return faults;
    }

    /** A new fault of this class. */
    public Fault fault(String className) {
        return classes.maker(Tree.of(Place.JAVA, "class", className), Fault.class)
                .get();
    }
}
