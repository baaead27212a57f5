package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Tree;
import dev.hustings.history.Event;
import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Step;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The words by which a script may name nodes, at the step that is being read. */
final class NodeWords {
    private final Set<String> single = new LinkedHashSet<>();
    private final Set<String> crowds = new LinkedHashSet<>(Cast.CROWDS);
    private final Set<String> reserved = new LinkedHashSet<>(List.of(Event.CLIENTS, Step.ExpectElection.NOBODY));

    NodeWords(List<SystemSpec> systems) {
        systems.forEach(system -> single.addAll(system.info().nodes()));
        single.addAll(Cast.ROLES);
        for (SystemSpec service : systems.subList(1, systems.size())) {
            String name = service.info().name();
            crowds.add(name);
            Cast.ROLES.forEach(role -> single.add(name + "." + role));
            Cast.CROWDS.forEach(crowd -> crowds.add(name + "." + crowd));
        }
        reserved.addAll(single);
        reserved.addAll(crowds);
    }

    /** Lets later steps use a name. */
    String give(Tree at, String name) {
        if (reserved.contains(name) || !name.matches("[\\p{L}\\d_-]+")) {
            throw at.place().error("'" + name + "' cannot be a name: use one word that is not a node or a role");
        }
        single.add(name);
        return name;
    }

    String one(Tree word) {
        if (crowds.contains(word.text())) {
            throw word.error("expected one node, but '" + word.text() + "' means several");
        }
        return word.oneOf("node", single);
    }

    List<String> several(Tree words) {
        return among(words, List.of());
    }

    /** One end of a route, which may be the clients. */
    List<String> ends(Tree words) {
        return among(words, List.of(Event.CLIENTS));
    }

    private List<String> among(Tree words, List<String> more) {
        List<String> valid = new ArrayList<>(single);
        valid.addAll(crowds);
        valid.addAll(more);
        if (words.list().isEmpty()) {
            throw words.error("the list names no node");
        }
        return words.list().stream().map(word -> word.oneOf("node", valid)).toList();
    }
}
