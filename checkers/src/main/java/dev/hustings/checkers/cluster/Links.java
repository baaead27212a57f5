package dev.hustings.checkers.cluster;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Link;
import dev.hustings.history.Header;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The network: what gets from each end to each other, and since when. */
final class Links {
    private static final int DELAYS_PER_TIMEOUT = 20;

    private record Path(String from, String to) {}

    private final Header header;
    private final Map<Path, Backoff> backoffs = new HashMap<>();
    private Map<Path, Link> impaired = Map.of();

    Links(Header header) {
        this.header = header;
    }

    void accept(Event.Network network) {
        Map<Path, Link> next = new HashMap<>();
        for (Link link : network.links()) {
            if (link.cut() || link.loss() > 0 || link.degraded() || link.delay() > harmlessDelay(link)) {
                Path path = new Path(link.from(), link.to());
                next.merge(path, link, (one, other) -> isCut(one) ? one : other);
                backoffs.computeIfAbsent(path, unused -> new Backoff(header.retransmitCap()))
                        .stall(network.time());
            }
        }
        backoffs.forEach((path, backoff) -> {
            Link was = impaired.get(path);
            if (was != null && !next.containsKey(path)) {
                backoff.clear(network.time(), was.delay());
            }
        });
        impaired = next;
    }

    private long harmlessDelay(Link link) {
        Duration timeout = header.systems().stream()
                .filter(system ->
                        system.nodes().contains(link.from()) && system.nodes().contains(link.to()))
                .findFirst()
                .orElse(header.subject())
                .electionTimeout();
        return timeout.toNanos() / DELAYS_PER_TIMEOUT;
    }

    private static boolean isCut(@Nullable Link link) {
        return link != null && (link.cut() || link.loss() >= 1);
    }

    /** Whether anything at all gets through in this direction. */
    boolean passes(String from, String to) {
        return !isCut(impaired.get(new Path(from, to)));
    }

    boolean touches(String a, String b) {
        return passes(a, b) || passes(b, a);
    }

    /** Whether this direction is neither perfect nor cut. */
    boolean isFlaky(String from, String to) {
        Link link = impaired.get(new Path(from, to));
        return link != null && !isCut(link);
    }

    boolean isPerfect(String a, String b) {
        return !impaired.containsKey(new Path(a, b)) && !impaired.containsKey(new Path(b, a));
    }

    /** When connections between the two last got over a fault, which may be still to come. */
    long retriedBy(String a, String b) {
        return Math.max(retriedBy(new Path(a, b)), retriedBy(new Path(b, a)));
    }

    private long retriedBy(Path path) {
        Backoff backoff = backoffs.get(path);
        return backoff == null ? 0 : backoff.retriedBy();
    }
}
