package dev.hustings.checkers.cluster;

import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether the cluster is in a state in which a leader may be demanded. */
final class CalmFinder {
    private final Header header;
    private final Collection<Member> members;
    private final Links links;

    CalmFinder(Header header, Collection<Member> members, Links links) {
        this.header = header;
        this.members = members;
        this.links = links;
    }

    Optional<Calm> find() {
        SystemInfo subject = header.subject();
        List<Member> nodes = header.services().isEmpty()
                ? side(subject, subject.toleratesPartialPartitions())
                : contendersAndStores();
        return nodes.isEmpty() ? Optional.empty() : Optional.of(describe(nodes));
    }

    /** The side of the network that holds a calm majority of the system, or nothing. */
    private List<Member> side(SystemInfo system, boolean tolerant) {
        List<Member> rest = new ArrayList<>(active(system));
        while (rest.size() >= system.majority()) {
            List<Member> side = takeSide(rest);
            List<Member> voters = side.stream().filter(Member::counts).toList();
            boolean calm = tolerant
                    ? isClean(side, side) && holdsClique(voters, system.majority())
                    : isClean(side, side) && holdsClique(side, side.size()) && voters.size() >= system.majority();
            if (calm) {
                return side;
            }
        }
        return List.of();
    }

    /** Removes and returns the first node and all that a chain of links, in either direction, joins to it. */
    private List<Member> takeSide(List<Member> rest) {
        List<Member> side = new ArrayList<>(List.of(rest.remove(0)));
        for (int i = 0; i < side.size(); i++) {
            List<Member> reached = touching(rest, List.of(side.get(i)));
            rest.removeAll(reached);
            side.addAll(reached);
        }
        return side;
    }

    /**
     * A node on a bad link, clock or disk can win an election and then lead too badly to serve, whatever the system's
     * features. A link that is simply cut cannot do that.
     */
    private boolean isClean(List<Member> nodes, List<Member> peers) {
        return nodes.stream()
                .allMatch(a -> a.keepsPace()
                        && peers.stream()
                                .noneMatch(b -> links.isFlaky(a.name, b.name) || links.isFlaky(b.name, a.name)));
    }

    /** Branches on the worst-connected node: either it is left out, or all that it cannot reach are. */
    private boolean holdsClique(List<Member> nodes, int size) {
        if (nodes.size() < size) {
            return false;
        }
        Member worst = nodes.stream()
                .min(Comparator.comparingInt(node -> neighbours(node, nodes).size()))
                .orElseThrow();
        List<Member> reached = neighbours(worst, nodes);
        return reached.size() == nodes.size()
                || holdsClique(reached, size)
                || holdsClique(
                        nodes.stream().filter(node -> !node.equals(worst)).toList(), size);
    }

    /** Every store is calm, and some contender reaches a majority of each. */
    private List<Member> contendersAndStores() {
        List<Member> stores = new ArrayList<>();
        List<Member> able =
                active(header.subject()).stream().filter(Member::counts).toList();
        for (SystemInfo service : header.services()) {
            // Never tolerant: a contender may be connected to the one node that the store's leader cannot reach.
            List<Member> side = side(service, false);
            List<Member> voters = side.stream().filter(Member::counts).toList();
            able = able.stream()
                    .filter(contender -> neighbours(contender, voters).size() >= service.majority())
                    .toList();
            stores.addAll(side);
        }
        List<Member> nodes = new ArrayList<>(touching(active(header.subject()), stores));
        if (able.isEmpty() || !isClean(nodes, stores)) {
            return List.of();
        }
        nodes.addAll(stores);
        return nodes;
    }

    private Calm describe(List<Member> nodes) {
        Set<String> shape = new HashSet<>();
        long settledAt = 0;
        for (Member a : nodes) {
            shape.add(a.name + " " + a.incarnation + " " + a.counts());
            settledAt = Math.max(settledAt, a.backoff.retriedBy());
            for (Member b : nodes) {
                if (links.passes(a.name, b.name)) {
                    settledAt = Math.max(settledAt, links.retriedBy(a.name, b.name));
                } else {
                    shape.add(a.name + " to " + b.name);
                }
            }
        }
        List<String> names =
                members.stream().filter(nodes::contains).map(node -> node.name).toList();
        return new Calm(names, shape, settledAt);
    }

    private List<Member> active(SystemInfo system) {
        return members.stream()
                .filter(node -> node.system.equals(system) && node.isActive())
                .toList();
    }

    private List<Member> touching(List<Member> nodes, List<Member> targets) {
        return nodes.stream()
                .filter(node -> targets.stream().anyMatch(target -> links.touches(node.name, target.name)))
                .toList();
    }

    /** Those with a perfect link to the node, itself included. */
    private List<Member> neighbours(Member node, List<Member> among) {
        return among.stream()
                .filter(other -> other.equals(node) || links.isPerfect(node.name, other.name))
                .toList();
    }
}
