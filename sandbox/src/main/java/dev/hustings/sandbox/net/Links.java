package dev.hustings.sandbox.net;

import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.Sandbox.PacketCounts;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.PacketSocket;
import dev.hustings.sandbox.wire.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Decides what becomes of each packet, and keeps those that must wait. It does no I/O and reads no clock, so the same
 * seed, rules and packets give the same result. Not thread-safe.
 */
final class Links {
    static final int LINK_QUEUE_BYTES = 16 << 20;

    private static final int TOTAL_QUEUE_BYTES = 128 << 20;
    private static final int BOOKKEEPING_BYTES = 100;

    /** One direction between two hosts. */
    private static final class Link {
        final List<ActiveRule> rules = new ArrayList<>();
        long queuedBytes;
    }

    private record Timed(long due, long serial, Packet packet) implements Comparable<Timed> {
        @Override
        public int compareTo(Timed other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(serial, other.serial);
        }
    }

    private final List<String> hosts;
    private final long seed;
    private final Consumer<Packet> wire;
    private final Link[][] links;
    private final Map<Integer, ActiveRule.Counters> counters = new HashMap<>();
    private final PriorityQueue<Timed> timed = new PriorityQueue<>();
    private Map<String, ActiveRule> active = new HashMap<>();
    private List<Packet> held = new ArrayList<>();
    private long rulesMade;
    private long serial;
    private long queuedBytes;

    Links(List<String> hosts, long seed, Consumer<Packet> wire) {
        this.hosts = hosts;
        this.seed = seed;
        this.wire = wire;
        links = new Link[hosts.size()][hosts.size()];
        for (Link[] row : links) {
            for (int to = 0; to < row.length; to++) {
                row[to] = new Link();
            }
        }
    }

    /** Replaces the rules. One that stays keeps its queue and its place in its random sequence. */
    void setRules(List<PacketRule> rules) {
        List<Link> targets = new ArrayList<>();
        for (PacketRule rule : rules) {
            targets.add(links[host(rule.from())][host(rule.to())]);
        }
        for (Link[] row : links) {
            for (Link link : row) {
                link.rules.clear();
            }
        }
        Map<String, ActiveRule> before = active;
        active = new HashMap<>();
        for (int i = 0; i < rules.size(); i++) {
            targets.get(i).rules.add(activate(rules.get(i), before));
        }
        List<Packet> waiting = held;
        held = new ArrayList<>();
        for (Packet packet : waiting) {
            account(packet, -1);
            leave(packet, true);
        }
    }

    private ActiveRule activate(PacketRule rule, Map<String, ActiveRule> before) {
        // A record's own equals takes a fresh JVM tens of milliseconds to link, which would make the first fault late.
        String key = Message.identity(rule);
        while (active.containsKey(key)) {
            key += "'";
        }
        ActiveRule kept = before.get(key);
        if (kept == null) {
            ActiveRule.Counters shared = counters.computeIfAbsent(rule.id(), id -> new ActiveRule.Counters());
            kept = new ActiveRule(rule, shared, seed * 1_000_003 + rulesMade++);
        }
        active.put(key, kept);
        return kept;
    }

    private int host(String name) {
        int host = hosts.indexOf(name);
        if (host < 0) {
            throw new SandboxException("A packet rule names " + name + ", which is not one of " + hosts + ".");
        }
        return host;
    }

    /** Whether packets between these hosts can be sent on without a look. */
    boolean isClear(int from, int to) {
        return links[from][to].rules.isEmpty();
    }

    void accept(Packet packet, long now) {
        List<ActiveRule> rules = new ArrayList<>();
        boolean dropped = false;
        for (ActiveRule rule : link(packet).rules) {
            if (rule.matches(packet)) {
                rules.add(rule);
                rule.counters.matched++;
                if (rule.drops()) {
                    rule.counters.dropped++;
                    dropped = true;
                }
            }
        }
        if (dropped) {
            return;
        }
        schedule(packet, rules, now);
        for (ActiveRule rule : rules) {
            if (rule.duplicates()) {
                rule.counters.duplicated++;
                schedule(packet, rules, now);
            }
        }
    }

    private void schedule(Packet packet, List<ActiveRule> rules, long now) {
        long due = now;
        long keptBack = 0;
        ActiveRule slowedBy = null;
        for (ActiveRule rule : rules) {
            if (rule.overflows(due)) {
                rule.counters.dropped++;
                return;
            }
            long before = due + keptBack;
            due = rule.delay(due, packet.frame().length - PacketSocket.IP_OFFSET);
            keptBack += rule.reorderNanos();
            slowedBy = due + keptBack > before ? rule : slowedBy;
        }
        if (slowedBy == null) {
            advance(now); // packets that are already due go first
            leave(packet, false);
        } else if (admit(packet, slowedBy)) {
            timed.add(new Timed(due + keptBack, serial++, packet));
        }
    }

    /** Sends on the packets that are due. */
    void advance(long now) {
        while (nextDue() <= now) {
            Packet packet = timed.remove().packet();
            account(packet, -1);
            leave(packet, false);
        }
    }

    /** When {@link #advance} next has work, or {@link Long#MAX_VALUE}. */
    long nextDue() {
        return timed.isEmpty() ? Long.MAX_VALUE : timed.element().due();
    }

    // The rules may have changed while the packet waited.
    private void leave(Packet packet, boolean wasHeld) {
        ActiveRule holder = null;
        for (ActiveRule rule : link(packet).rules) {
            if (rule.matches(packet) && rule.cuts()) {
                rule.counters.dropped++;
                return;
            } else if (rule.matches(packet) && rule.holds()) {
                holder = rule;
            }
        }
        if (holder == null) {
            wire.accept(packet);
        } else if (admit(packet, holder)) {
            holder.counters.held += wasHeld ? 0 : 1;
            held.add(packet);
        }
    }

    /** Forgets every waiting packet that a host sent. */
    void forget(int host) {
        timed.removeIf(waiting -> waiting.packet().from() == host);
        held.removeIf(packet -> packet.from() == host);
        for (Link link : links[host]) {
            queuedBytes -= link.queuedBytes;
            link.queuedBytes = 0;
        }
    }

    Map<Integer, PacketCounts> counts() {
        Map<Integer, PacketCounts> counts = new HashMap<>();
        counters.forEach((id, counted) -> counts.put(id, counted.snapshot()));
        return counts;
    }

    private boolean admit(Packet packet, ActiveRule cause) {
        if (link(packet).queuedBytes >= LINK_QUEUE_BYTES || queuedBytes >= TOTAL_QUEUE_BYTES) {
            cause.counters.dropped++;
            return false;
        }
        account(packet, 1);
        return true;
    }

    private void account(Packet packet, int sign) {
        long bytes = (long) sign * (packet.frame().length + BOOKKEEPING_BYTES);
        link(packet).queuedBytes += bytes;
        queuedBytes += bytes;
    }

    private Link link(Packet packet) {
        return links[packet.from()][packet.to()];
    }
}
