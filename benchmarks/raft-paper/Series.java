import java.util.List;

/** One curve of the experiment. Times are in milliseconds, and the broadcast time is a round trip. */
record Series(int min, int max, int broadcast, int trials) {
    /** The paper's four ranges, and a control that shows what the broadcast time does to the narrow one. */
    static final List<Series> ALL = List.of(
            new Series(12, 24, 15, 200),
            new Series(150, 200, 15, 200),
            new Series(150, 155, 15, 200),
            new Series(150, 150, 15, 10),
            new Series(150, 155, 2, 200));

    String name() {
        return min + "-" + max + "@" + broadcast;
    }

    int heartbeat() {
        return min / 2;
    }

    String scenario() {
        return """
                system:
                  use: raft-node
                  args: [--election-timeout, %d-%d, --heartbeat, %d]
                  election-timeout: %dms
                latency: %sms
                workload: none
                faults: none
                """.formatted(min, max, heartbeat(), max, broadcast / 2.0);
    }
}
