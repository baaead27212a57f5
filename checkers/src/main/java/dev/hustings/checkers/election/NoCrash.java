package dev.hustings.checkers.election;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle;
import dev.hustings.history.Event.Mark;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code no-crash}: no node exits unless a fault made it. */
final class NoCrash extends Judge {
    /** The exit codes of signals that come from outside a process, such as the kernel's when memory runs out. */
    private static final Map<Integer, String> SENT =
            Map.of(129, "SIGHUP", 130, "SIGINT", 137, "SIGKILL", 143, "SIGTERM");

    private final Map<String, Integer> endedByUs = new HashMap<>();
    private int excused;

    NoCrash(Run run) {
        super("no-crash", run);
    }

    @Override
    void accept(Event event) {
        if (!(event instanceof Lifecycle lifecycle) || !run.header.nodes().contains(lifecycle.node())) {
            return;
        }
        switch (lifecycle.change()) {
            case KILLED, STOPPED, POWERED_OFF -> endedByUs.merge(lifecycle.node(), lifecycle.incarnation(), Math::max);
            case EXITED -> exited(lifecycle);
            default -> {}
        }
    }

    private void exited(Lifecycle exit) {
        String node = exit.node();
        if (endedByUs.getOrDefault(node, -1) == exit.incarnation()) {
            return;
        }
        if (!run.state.isSound(node)
                || run.header.systems().stream()
                        .anyMatch(system ->
                                system.restartOnExit() && system.nodes().contains(node))) {
            excused++;
            return;
        }
        Integer code = exit.exitCode();
        String summary =
                node + " exited" + (code == null ? "" : " with code " + code) + " at " + Phrases.seconds(exit.time());
        List<Evidence> evidence = List.of(new Evidence(
                exit.time(), exit.time(), List.of(node), Objects.requireNonNullElse(exit.detail(), summary)));
        Event.Disk damage = run.damage();
        if (code != null && SENT.containsKey(code)) {
            find(result(
                    Verdict.UNKNOWN,
                    summary + ", of a " + SENT.get(code) + " that the harness did not send",
                    evidence));
        } else if (!run.has(Mark.Turn.BEGAN)) {
            find(result(Verdict.UNKNOWN, summary + ", before the cluster was up", evidence));
        } else if (damage != null) {
            find(result(Verdict.UNKNOWN, summary + ", perhaps because " + damage.node() + " had lost data", evidence));
        } else {
            find(unlessCommanded(summary + ", when no fault made it", evidence));
        }
    }

    @Override
    CheckResult conclude() {
        return result(
                Verdict.VALID,
                excused == 0
                        ? "No node exited by itself"
                        : Phrases.count(excused, "exit") + ", each of a node that may exit or whose disk had a fault");
    }
}
