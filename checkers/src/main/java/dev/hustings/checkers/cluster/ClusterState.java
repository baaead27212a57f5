package dev.hustings.checkers.cluster;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Observation;
import dev.hustings.history.Header;
import dev.hustings.history.SystemInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the events so far say about a cluster. A question about a node that the header does not list is an {@link
 * IllegalArgumentException}; an event about one is ignored. Not thread-safe.
 */
public final class ClusterState {
    /** A time that is later than any other. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final Comparator<Role> BY_TERM_THEN_TIME = Comparator.<Role>comparingLong(
                    role -> Objects.requireNonNullElse(role.term(), Long.MIN_VALUE))
            .thenComparingLong(Role::since);

    private final Header header;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<@Nullable String, Set<Role>> outdated = new HashMap<>();
    private final Links links;
    private final CalmFinder finder;

    private Optional<Calm> calm = Optional.empty();
    private boolean calmIsStale;
    private long latestTerm;
    private int leadersElected;

    public ClusterState(Header header) {
        this.header = header;
        for (SystemInfo system : header.systems()) {
            system.nodes().forEach(node -> members.put(node, new Member(node, system, header.retransmitCap())));
        }
        links = new Links(header);
        finder = new CalmFinder(header, members.values(), links);
    }

    public void accept(Event event) {
        if (event instanceof Observation seen) {
            observe(seen);
        } else if (event instanceof Event.Network network) {
            links.accept(network);
            calmIsStale = true;
        } else if (event instanceof Event.Lifecycle lifecycle) {
            change(lifecycle.node(), event, member -> member.accept(lifecycle));
        } else if (event instanceof Event.Clock clock) {
            change(clock.node(), event, member -> member.rate = clock.rate());
        } else if (event instanceof Event.Disk disk) {
            change(disk.node(), event, member -> member.accept(disk));
        }
    }

    private void observe(Observation seen) {
        Member member = members.get(seen.node());
        if (member == null) {
            return;
        }
        boolean elected = member.accept(seen);
        if (isSubject(seen.node())) {
            leadersElected += elected ? 1 : 0;
            latestTerm = Math.max(latestTerm, Objects.requireNonNullElse(seen.term(), 0L));
            if (elected && !header.subject().observes().contains(Observation.Kind.FOLLOWER)) {
                outdate(seen);
            }
        }
    }

    /** Where no leader is seen to step down, a claim would otherwise count again once its successor had died. */
    private void outdate(Observation claim) {
        Set<Role> old = outdated.getOrDefault(claim.group(), Set.of());
        Long term = claim.term();
        outdated.put(
                claim.group(),
                claims(claim.group()).stream()
                        .filter(role ->
                                old.contains(role) || (term != null && role.term() != null && role.term() < term))
                        .collect(Collectors.toSet()));
    }

    private void change(String node, Event event, Consumer<Member> change) {
        Member member = members.get(node);
        if (member != null) {
            change.accept(member);
            member.noteSteadiness(event.time());
            calmIsStale = true;
        }
    }

    /** Whether it is a node of the system under test. */
    public boolean isSubject(String node) {
        Member member = members.get(node);
        return member != null && member.system.equals(header.subject());
    }

    /** Whether it has a process, paused or not. */
    public boolean isRunning(String node) {
        return member(node).running;
    }

    public boolean isReady(String node) {
        return isRunning(node) && member(node).ready;
    }

    public boolean isPaused(String node) {
        return isRunning(node) && member(node).paused;
    }

    /** Running, ready and not paused. */
    public boolean isLive(String node) {
        return member(node).isLive();
    }

    /** False once its files were wiped or damaged, and for the life of a process whose syncs were made to fail. */
    public boolean isSound(String node) {
        return member(node).isSound();
    }

    /** How fast its clocks run; 1 is true. */
    public double rate(String node) {
        return member(node).rate;
    }

    /** Whether neither direction is cut. An end may be {@link Event#CLIENTS}. */
    public boolean linked(String a, String b) {
        return links.passes(a, b) && links.passes(b, a);
    }

    /**
     * Since when both ends have been live and kept pace, on a perfect link over which TCP has recovered. That may be
     * still to come, and is {@link #NEVER} while a fault is in force. An end may be {@link Event#CLIENTS}.
     */
    public long steadySince(String a, String b) {
        return links.isPerfect(a, b)
                ? Math.max(links.retriedBy(a, b), Math.max(steadySince(a), steadySince(b)))
                : NEVER;
    }

    private long steadySince(String end) {
        return end.equals(Event.CLIENTS)
                ? 0
                : Math.max(member(end).steadySince, member(end).backoff.retriedBy());
    }

    /** What its running process last took itself to be. Of several groups, one that it leads comes first. */
    public Optional<Observation.Kind> role(String node) {
        return mainRole(node).map(Role::kind);
    }

    /** Its running process's role in a group; null is the one group of a system that is not sharded. */
    public Optional<Role> role(String node, @Nullable String group) {
        return Optional.ofNullable(member(node).role(group));
    }

    /** The term of its {@link #role(String) role}. */
    public OptionalLong term(String node) {
        return mainRole(node).map(Role::term).map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    private Optional<Role> mainRole(String node) {
        return member(node).roles().stream()
                .max(Comparator.comparing(Role::leads).thenComparingLong(Role::since));
    }

    /** The highest term that any node of the system under test has shown, or 0. */
    public long latestTerm() {
        return latestTerm;
    }

    /** How often a node of the system under test has taken the lead. */
    public int leadersElected() {
        return leadersElected;
    }

    /** The {@link #leader(String) leader} of the system under test. */
    public Optional<String> leader() {
        return leader(header.subject().name());
    }

    /** The running node that claims the highest term, or else made the latest claim, whether or not it is in reach. */
    public Optional<String> leader(String system) {
        return members.values().stream()
                .filter(member -> member.system.name().equals(system))
                .flatMap(member -> member.roles().stream())
                .filter(Role::leads)
                .max(BY_TERM_THEN_TIME)
                .map(Role::node);
    }

    /** A leader of the system under test, in any group, that {@link #effectiveClaim is in a position to lead}. */
    public Optional<String> effectiveLeader() {
        return of(header.subject())
                .flatMap(Member::groups)
                .distinct()
                .flatMap(group -> effectiveClaim(group.orElse(null)).stream())
                .max(BY_TERM_THEN_TIME)
                .map(Role::node);
    }

    /** Every running node of the system under test that claims to lead the group. */
    public List<Role> claims(@Nullable String group) {
        return roles(group).filter(Role::leads).toList();
    }

    /**
     * The claim of a node that is live, is linked to a majority (for a contender, to a working node of each store),
     * and is linked to no live node that has shown a higher term.
     */
    public Optional<Role> effectiveClaim(@Nullable String group) {
        return claims(group).stream()
                .filter(claim -> !outdated.getOrDefault(group, Set.of()).contains(claim))
                .filter(claim -> isLive(claim.node()) && isBacked(claim.node()))
                .filter(claim -> roles(group)
                        .noneMatch(other ->
                                other.isAheadOf(claim) && isLive(other.node()) && linked(claim.node(), other.node())))
                .max(BY_TERM_THEN_TIME);
    }

    private boolean isBacked(String node) {
        return header.services().isEmpty()
                ? reachesMajority(node, header.subject())
                : header.services().stream()
                        .allMatch(store -> reached(node, store).anyMatch(peer -> reachesMajority(peer.name, store)));
    }

    private boolean reachesMajority(String node, SystemInfo system) {
        return reached(node, system).count() >= system.majority();
    }

    private Stream<Member> reached(String node, SystemInfo system) {
        return of(system).filter(peer -> peer.isActive() && linked(node, peer.name));
    }

    /** Whether a correct system must find a leader if nothing changes. */
    public boolean isCalm() {
        return calm().isPresent();
    }

    public Optional<Calm> calm() {
        if (calmIsStale) {
            calm = finder.find();
            calmIsStale = false;
        }
        return calm;
    }

    private Stream<Role> roles(@Nullable String group) {
        return of(header.subject()).flatMap(member -> Stream.ofNullable(member.role(group)));
    }

    private Stream<Member> of(SystemInfo system) {
        return system.nodes().stream().map(this::member);
    }

    private Member member(String node) {
        Member member = members.get(node);
        if (member == null) {
            throw new IllegalArgumentException("No node " + node + " among " + members.keySet());
        }
        return member;
    }
}
