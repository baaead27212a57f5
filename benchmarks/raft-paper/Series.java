import java.time.Duration;
import java.util.List;

/**
 * One curve of the experiment. Times are in milliseconds, and the broadcast time is a round trip.
 *
 * @param frozen whether the leader is paused in place of being killed, which spares each trial the start of a JVM
 */
record Series(int min, int max, int broadcast, boolean frozen, int trials) {
    /** The paper's four ranges, and a control that shows what the broadcast time does to the narrow one. */
    static List<Series> all(boolean frozen) {
        return List.of(
                new Series(12, 24, 15, frozen, 200),
                new Series(150, 200, 15, frozen, 200),
                new Series(150, 155, 15, frozen, 200),
                new Series(150, 150, 15, frozen, 5),
                new Series(150, 155, 2, frozen, 50));
    }

    String name() {
        return min + "-" + max + "@" + broadcast;
    }

    int heartbeat() {
        return min / 2;
    }

    Duration oneWay() {
        return Duration.ofMillis(broadcast).dividedBy(2);
    }

    String scenario() {
        return """
                system:
                  use: raft-node
                  args: [--election-timeout, %d-%d, --heartbeat, %d]
                  election-timeout: %dms
                workload: none
                faults: none
                """.formatted(min, max, heartbeat(), max);
    }
}
