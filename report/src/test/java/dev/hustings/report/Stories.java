package dev.hustings.report;

import static dev.hustings.checkers.Verdict.INVALID;
import static dev.hustings.checkers.Verdict.SKIPPED;
import static dev.hustings.checkers.Verdict.VALID;
import static dev.hustings.history.Event.Op.Type.FAIL;
import static dev.hustings.history.Event.Op.Type.INFO;
import static dev.hustings.history.Event.Op.Type.OK;
import static dev.hustings.report.Story.MS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.FaultKind;
import java.util.List;

/** The runs that the tests report on. Each lasts 20 s on five nodes, of which n1 leads first. */
final class Stories {
    static final String HOSTILE = "</script><script>document.title='run'</script><!--<img src=x onerror=alert(1)>"
            + "]]>\"'&amp; \0\033[2J\r\u202e\ud800\uffff | [a](b) `c` \n# end";

    private Stories() {}

    private static Story raft() {
        Story story =
                new Story(20_000, Story.system("raft-node", "n", 5, true)).wins(300, 1, "n1", "n2", "n3", "n4", "n5");
        for (int time = 500; time < 5000; time += 50) {
            story.op(time, time + 4 + time % 7, time / 50 % 3, OK, "write", (long) time, "n1");
        }
        return story.check("exclusive-leader", SKIPPED, "The system has terms");
    }

    static Story valid() {
        return raft().fault(6000, FaultKind.KILL, "kill n1 (leader)")
                .change(6000, "n1", 1, Change.KILLED)
                .op(6010, 6100, 0, FAIL, "write", 1L, "n1")
                .op(5990, 7000, 1, INFO, "write", 2L, "n1")
                .wins(6400, 2, "n2", "n3", "n4", "n5")
                .change(9000, "n1", 2, Change.STARTED)
                .change(9100, "n1", 2, Change.READY)
                .fault(10_000, FaultKind.CLOCK, "set n3's clock back 1h")
                .add(new Event.Clock(10_000 * MS, "n3", -3_600_000 * MS, 2))
                .add(new Event.Clock(14_000 * MS, "n3", 0, 1))
                .fault(11_000, FaultKind.PAUSE, "pause n4")
                .change(11_000, "n4", 1, Change.PAUSED)
                .change(15_000, "n4", 1, Change.RESUMED)
                .fault(12_000, FaultKind.PACKET, "delay n2 to n5")
                .add(new Event.Network(
                        12_000 * MS,
                        List.of(
                                new Event.Link("n2", "n5", false, 0, 50 * MS, false),
                                new Event.Link("n1", "n3", true, 0, 0, false))))
                .heal(16_000)
                .check("election-safety", VALID, "2 terms had one leader each");
    }

    static Story twoLeaders() {
        return raft().cutOff(11_500, "n1", "n2")
                .says(11_900, "n1", Kind.FOLLOWER, 1L, null, null)
                .wins(12_000, 7, "n2", "n1")
                .wins(12_100, 7, "n4", "n3", "n5")
                .heal(15_000)
                .check(
                        "election-safety",
                        INVALID,
                        "n2 and n4 both led term 7",
                        new Evidence(12_120 * MS, 12_120 * MS, List.of("n4"), "n4: became leader at term 7"),
                        new Evidence(12_020 * MS, 12_020 * MS, List.of("n2"), "n2: became leader at term 7"));
    }

    static Story splitVote() {
        return split().wins(8800, 3, "n4", "n2", "n5").check("election-safety", VALID, "2 terms had one leader each");
    }

    static Story noLeader() {
        return split().check(
                        "election-liveness",
                        INVALID,
                        "A connected majority had no leader for 5 s",
                        new Evidence(8000 * MS, 13_000 * MS, List.of("n2", "n3", "n4", "n5"), "nobody led"));
    }

    private static Story split() {
        return raft().cutOff(8000, "n1").stands(8300, 2, "n2", "n3").stands(8302, 2, "n4", "n5");
    }

    static Story staleRead() {
        Story story = raft().cutOff(9000, "n1")
                .wins(9300, 2, "n3", "n2", "n4")
                .op(9450, 9700, 4, INFO, "write", 9L, "n1")
                .op(9500, 9540, 1, OK, "write", 4L, "n3")
                .op(9600, 9630, 2, OK, "read", 3L, "n1");
        Counterexample example = new Counterexample(
                "\"x\"",
                new Counterexample.Entry(story.indexOf(9600), story.indexOf(9630), "read 3", "the stale read"),
                List.of("4", "9"),
                List.of(
                        new Counterexample.Entry(
                                story.indexOf(9450), story.indexOf(9700), "write 9", "may have happened"),
                        new Counterexample.Entry(
                                story.indexOf(9500), story.indexOf(9540), "write 4", "the write that was missed")));
        List<Evidence> evidence = List.of(
                new Evidence(9600 * MS, 9630 * MS, List.of("n1"), "n1 answered read 3"),
                new Evidence(9500 * MS, 9540 * MS, List.of("n3"), "n3 acknowledged write 4"));
        story.checks.add(new CheckResult(
                "linearizability", INVALID, "A read returned 3 after 4 was written", evidence, example));
        return story;
    }

    /** Markup, control characters and broken text in every place that a node, a scenario or a history can reach. */
    static Story hostile() {
        Story story = raft().fault(6000, FaultKind.KILL, HOSTILE)
                .log(6001, "n2", HOSTILE.replace("\n", "").getBytes(UTF_8))
                .log(6002, "n2", new byte[] {'b', 'a', 'd', (byte) 0xff, (byte) 0xc3, '!'})
                .says(6003, "n3", Kind.VOTE, 2L, HOSTILE, HOSTILE)
                .op(6004, 6500, 7, OK, HOSTILE, HOSTILE, HOSTILE);
        Counterexample.Entry entry =
                new Counterexample.Entry(story.indexOf(6004), story.indexOf(6500), HOSTILE, HOSTILE);
        story.checks.add(new CheckResult(
                "no-crash",
                INVALID,
                HOSTILE,
                List.of(new Evidence(6001 * MS, 6001 * MS, List.of("n2"), HOSTILE)),
                new Counterexample(HOSTILE, entry, List.of(HOSTILE), List.of())));
        story.name = HOSTILE;
        story.command = HOSTILE;
        return story;
    }
}
