package dev.hustings.report;

import static dev.hustings.report.Story.MS;

import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event.Op;
import dev.hustings.history.format.HistoryWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;

/** A run of one operation a millisecond, with a fault every ten seconds and a violation two thirds of the way in. */
record LargeRun(Story story, RunFolder folder, long violationMillis) {

    /** Each value, and each log line of 100 bytes, holds {@code randomBytes} that cannot be compressed. */
    static LargeRun write(Path dir, int operations, int logLines, int randomBytes) throws IOException {
        Story story =
                new Story(operations + 1000, Story.system("raft-node", "n", 5, true)).wins(300, 1, "n1", "n2", "n3");
        Random random = new Random(1);
        for (int i = 0; i < operations; i++) {
            Op.Type type = random.nextInt(50) == 0 ? Op.Type.FAIL : Op.Type.OK;
            story.op(
                    500 + i,
                    501 + i + random.nextInt(4),
                    i % 5,
                    type,
                    i % 2 == 0 ? "write" : "read",
                    noise(random, randomBytes),
                    "n1");
        }
        for (int time = 5000; time < operations - 5000; time += 10_000) {
            story.cutOff(time, "n4", "n5").heal(time + 5000);
        }
        long violation = operations * 2L / 3;
        story.wins(violation - 20, 1, "n4", "n5")
                .check(
                        "election-safety",
                        Verdict.INVALID,
                        "n1 and n4 both led term 1",
                        new Evidence(violation * MS, violation * MS, List.of("n4"), "n4 claimed term 1"));
        RunFolder folder = story.writeLogs(dir);

        for (String node : story.header().nodes()) {
            try (BufferedWriter log = Files.newBufferedWriter(folder.log(node));
                    BufferedWriter times = Files.newBufferedWriter(folder.times(node))) {
                for (long line = 0; line < logLines / 5; line++) {
                    long micros = line * 5000 * operations / logLines;

                    String text = "at=" + micros + " id=" + noise(random, randomBytes)
                            + " INFO raft: appended entries to the log and sent them on to each of the followers";
                    log.append(text, 0, 99).append('\n');
                    times.append(Long.toString(micros)).append('\n');
                }
            }
        }
        return new LargeRun(story, folder, violation);
    }

    private static String noise(Random random, int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    void report() throws IOException {
        Reports.write(folder, story.history(), story.result());
    }

    void writeHistory() throws IOException {
        try (HistoryWriter writer = new HistoryWriter(Files.newOutputStream(folder.history()), story.header())) {
            story.history().events().forEach(writer::write);
        }
    }
}
