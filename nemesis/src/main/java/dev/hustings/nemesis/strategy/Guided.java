package dev.hustings.nemesis.strategy;

import dev.hustings.checkers.cluster.ClusterState;
import dev.hustings.history.Event;
import dev.hustings.history.FaultKind;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The default strategy: one {@link Tactic} after another, each as soon as the cluster has recovered from the last. */
public final class Guided implements Strategy {
    private final Header header;
    private final Random random;
    private final Experience experience;
    private final boolean learns;
    private final Set<FaultKind> unused;
    private final Map<Integer, FaultKind> kindOfFault = new HashMap<>();
    private @Nullable Tactic current;

    /** For a run on its own, whose tactics depend on its seed alone. */
    public Guided(Header header, Random random) {
        this(header, random, new Experience(), false);
    }

    /** For one run of a hunt, which favours the tactics that have led the hunt to new states. */
    public Guided(Header header, Random random, Experience experience) {
        this(header, random, experience, true);
    }

    private Guided(Header header, Random random, Experience experience, boolean learns) {
        this.header = header;
        this.random = random;
        this.experience = experience;
        this.learns = learns;
        this.unused = new HashSet<>(header.faults());
    }

    @Override
    public List<Step> next(ClusterState state) {
        // Every run judges the loss of a leader before anything else.
        if (current == null) {
            List<Step> script = write(Tactic.UNSEAT, header.subject(), state);
            if (Scripts.faults(script) > 0) {
                return begin(Tactic.UNSEAT, script);
            }
        }
        List<SystemInfo> systems = header.systems();
        SystemInfo system = random.nextInt(3) > 0 ? header.subject() : systems.get(random.nextInt(systems.size()));
        List<Tactic> tactics = new ArrayList<>(List.of(Tactic.values()));
        experience.rank(tactics, random);
        for (boolean mustBeFresh : unused.isEmpty() ? List.of(false) : List.of(true, false)) {
            for (Tactic tactic : tactics) {
                List<Step> script = write(tactic, system, state);
                if (mustBeFresh ? !Collections.disjoint(Scripts.kinds(script), unused) : Scripts.faults(script) > 0) {
                    return begin(tactic, script);
                }
            }
        }
        return List.of(new Step.Sleep(system.electionTimeout()));
    }

    private List<Step> write(Tactic tactic, SystemInfo system, ClusterState state) {
        String prefix = system.equals(header.subject()) ? "" : system.name() + ".";
        List<String> stores = prefix.isEmpty()
                ? header.services().stream().map(SystemInfo::name).toList()
                : List.of();
        var episode = new Episode(
                system, prefix, stores, state.leader(system.name()).isPresent(), header.faults(), unused, random);
        if (tactic.suits(episode)) {
            tactic.write(episode);
        }
        return Scripts.withoutUnusedNames(episode.script());
    }

    private List<Step> begin(Tactic tactic, List<Step> script) {
        current = tactic;
        experience.tried(tactic);
        return script;
    }

    @Override
    public boolean hasUntried() {
        return !unused.isEmpty();
    }

    @Override
    public void observe(Event event, ClusterState state) {
        if (event instanceof Event.Fault fault && fault.kind() != null && unused.contains(fault.kind())) {
            kindOfFault.put(fault.id(), fault.kind());
        } else if (event instanceof Event.Effect effect
                && effect.counts().values().stream().anyMatch(count -> count > 0)) {
            unused.remove(kindOfFault.remove(effect.fault()));
        } else if (learns && current != null && event instanceof Event.Observation) {
            experience.saw(current, header.nodes(), state);
        }
    }
}
