package dev.hustings.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Counterexample;
import dev.hustings.checkers.Evidence;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Lifecycle.Change;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.History;
import dev.hustings.history.format.Histories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunPageTest extends InBrowser {

    static Stream<Named<Story>> stories() {
        return Stream.of(
                Named.of("valid", Stories.valid()),
                Named.of("two leaders", Stories.twoLeaders()),
                Named.of("no leader", Stories.noLeader()),
                Named.of("stale read", Stories.staleRead()),
                Named.of("split vote", Stories.splitVote()));
    }

    @ParameterizedTest
    @MethodSource("stories")
    void zoomsSelectsAndSearches(Story story) throws IOException {
        open(story);
        assertThat(browser.text("h1")).isEqualTo(story.result().headline());
        assertThat(browser.text("#covered")).contains("9007199254740993", "5 × raft-node");
        assertThat(browser.text("#command")).isEqualTo(story.command);

        browser.click("#zoom-all", "");
        assertThat(secondsShown()).isEqualTo(20);
        browser.click("[data-lane=n1] .label", "leader, term 1");
        assertThat(browser.text("#selected")).contains("n1: leader, term 1", "0.320 s to");
        assertThat(browser.text(".line.current")).contains("n1", "became leader at term 1");
        browser.click("#zoom-in", "");
        assertThat(secondsShown()).isBetween(8.0, 10.0);

        browser.click("#search", "");
        browser.type("VOTED for n1");
        assertThat(browser.texts(".line b")).containsExactly("n2", "n3", "n4", "n5");
        assertThat(browser.texts(".line mark")).hasSize(4).containsOnly("voted for n1");
    }

    @Test
    void opensOnTheViolationWithItsFaultOnTheFirstScreen() throws IOException {
        open(Stories.twoLeaders());
        assertThat(browser.text("#story"))
                .containsSubsequence("cut off n1 n2", "n2: became leader", "n4: became leader")
                .doesNotContain("heal");
        assertThat(ticks()[0]).isBetween(11.0, 11.5);
        assertThat(secondsShown()).isLessThan(2);
        assertThat(browser.text("#diagram .notes"))
                .contains("n2: leader, term 7", "n4: leader, term 7", "n1 n2 | n3 n4 n5");
        assertThat(browser.texts("#diagram .wire.cut")).hasSize(6);
        assertThat(browser.text(".term.invalid")).contains("Term 7", "2 leaders", "n2 and n4 each led term 7");
        assertThat(browser.number("document.querySelector('#lanes').getBoundingClientRect().bottom"))
                .isLessThan(768);

        browser.click("#zoom-all", "");
        browser.click("#lanes .ordinal", "1");
        assertThat(browser.text("#selected")).contains("n2: became leader");
        browser.click("#lanes .ordinal", "2");
        assertThat(browser.text("#selected")).contains("n4: became leader");
        browser.click("#story .evidence .to-logs", "");
        assertThat(browser.text(".line.current")).contains("12.016 s", "n2", "became leader at term 7");
    }

    @Test
    void showsTheClusterUnderThePointer() throws IOException {
        open(Stories.valid());
        browser.hover("[data-lane=n1] .label", "killed");
        assertThat(browser.text("#diagram [data-node=n1]")).contains("killed");
        assertThat(browser.text("#diagram .notes")).contains("Every link is up");
        assertThat(browser.text("#tip")).isEqualTo("n1: killed");
        browser.hover("[data-lane=network] .label", "n2→n5");
        assertThat(browser.text("#diagram [data-node=n4]")).contains("paused");
        assertThat(browser.text("#diagram .notes")).contains("+50 ms: n2→n5", "cut: n1→n3", "n3's clock: −1 h, ×2");
        assertThat(browser.texts("#diagram .wire.slow, #diagram .wire.one-way")).hasSize(2);
    }

    @Test
    void followsWheelDragAndKeys() throws IOException {
        open(Stories.valid());
        browser.wheel("#lanes", -100, Browser.CTRL);
        Browser.waitUntil(() -> secondsShown() < 15);
        double before = ticks()[0];
        browser.drag("#lanes", -200);
        assertThat(ticks()[0]).isGreaterThan(before);

        browser.eval("document.querySelector('#lanes').focus(); 0");
        browser.press("0", 0);
        assertThat(secondsShown()).isEqualTo(20);
        browser.press("+", 0);
        before = ticks()[0];
        browser.press("ArrowLeft", Browser.SHIFT);
        assertThat(ticks()[0]).isLessThan(before);
        List.of("ArrowDown", "ArrowLeft").forEach(key -> browser.press(key, 0));
        assertThat(browser.text("#selected")).contains("delay n2 to n5", "packets-dropped: 12");
        List.of("ArrowDown", "ArrowDown", "ArrowDown").forEach(key -> browser.press(key, 0));
        assertThat(browser.text("#selected")).contains("n2: leader, term 2");
        List.of("Enter", "ArrowDown").forEach(key -> browser.press(key, 0));
        assertThat(browser.text(".line.current")).contains("10.000 s", "set n3's clock back");
    }

    @Test
    void explainsASplitVote() throws IOException {
        open(Stories.splitVote());
        List<String> terms = browser.texts(".term");
        assertThat(terms).hasSize(3);
        assertThat(terms.get(1))
                .containsSubsequence("split vote", "for n2", "n2", "n3", "1 short", "for n4", "n4", "n5", "1 short");
        assertThat(terms.get(2)).contains("n4 won term 3.", "majority");
        assertThat(browser.texts(".term.unknown .vote")).hasSize(2);
        assertThat(browser.text("#leaderless")).contains("2 times", "the longest 820 ms");
    }

    @Test
    void showsHowLongNobodyLed() throws IOException {
        open(Stories.noLeader());
        assertThat(browser.text("#leaderless")).contains("the longest 12 s, which the end of the run cut off");
        assertThat(browser.texts("#lanes .cited")).hasSize(4);
    }

    @Test
    void drawsACounterexample() throws IOException {
        open(Stories.staleRead());
        assertThat(browser.texts("#counterexample .bar")).containsExactly("? write 9", "write 4", "✕ read 3");
        assertThat(browser.texts(".states code")).containsExactly("4", "9");
        assertThat(browser.texts("#lanes .cited")).hasSize(3);
        browser.click("#counterexample .bar", "write 9");
        assertThat(browser.text("#selected"))
                .contains("Process 4: write 9 on key \"x\" through n1: outcome unknown", "timed out");
    }

    @Test
    void keepsHostileTextText() throws IOException {
        open(Stories.hostile());
        String shown = Text.forTerminal(Stories.HOSTILE).substring(0, 100);
        assertThat(browser.texts("h1, #command, #story, #covered, #counterexample, #terms, #lines"))
                .hasSize(7)
                .allSatisfy(text -> assertThat(text).contains(shown));
        assertThat(browser.text("#lines")).contains("\\x00\\x1b[2J\\x0d\\u202e", "bad\ufffd\ufffd!");
        assertThat(browser.number("document.scripts.length + document.images.length"))
                .isEqualTo(3);

        Reports.index(List.of(dir), dir.resolve("index.html"));
        browser.open(dir.resolve("index.html"));
        assertThat(browser.text(".cause summary")).contains(shown);
        assertThat(browser.number("document.scripts.length + document.images.length"))
                .isZero();
    }

    @Test
    void drawsAJepsenHistoryWithoutTimes() throws IOException {
        History history = Histories.read(Files.writeString(dir.resolve("history.edn"), """
                {:process 0, :type :invoke, :f :write, :value 1}
                {:process :nemesis, :type :info, :f :start, :value "split"}
                {:process 0, :type :ok, :f :write, :value 1}
                {:process 1, :type :invoke, :f :read, :value nil}
                {:process 1, :type :ok, :f :read, :value nil}
                {:process :nemesis, :type :info, :f :stop, :value nil}
                {:process 0, :type :invoke, :f :write, :value 2}
                """));
        Counterexample example = new Counterexample(
                null,
                new Counterexample.Entry(3, 4, "read nil", ""),
                List.of("1"),
                List.of(new Counterexample.Entry(0, 2, "write 1", "missed")));
        CheckResult check = new CheckResult("linearizability", Verdict.INVALID, "A stale read", List.of(), example);
        Path page = dir.resolve("new/page.html");
        Reports.writePage(history, List.of(check), "history.edn", page);
        browser.open(page);
        assertThat(browser.text("#story")).containsSubsequence("event 0", "write 1: missed", "start split", "read nil");
        assertThat(browser.texts("#lanes .shade")).hasSize(1);
        assertThat(browser.text("#covered"))
                .contains("2 ok, 0 failed, 1 unknown")
                .doesNotContain("Seed");
        assertThat(browser.texts("#repeat, #cluster, #elections, #logs")).isEmpty();
    }

    @Test
    void keepsGroupsAndSystemsApart() throws IOException {
        Story story = new Story(5000, Story.system("shards", "n", 25, true), Story.system("lock", "zk", 3, false))
                .says(100, "n1", Kind.LEADER, 1L, "a", null)
                .says(200, "n2", Kind.LEADER, 1L, "b", null)
                .says(300, "zk2", Kind.LEADER, null, null, null)
                .says(3000, "n25", Kind.LEADER, 1L, "b", null)
                .check(
                        "election-safety",
                        Verdict.INVALID,
                        "n2 and n25 both led term 1 of group b",
                        new Evidence(3000 * Story.MS, 3000 * Story.MS, List.of("n25"), "n25 claimed it"));
        open(story);
        assertThat(browser.texts(".term h3")).containsExactly("shards: Term 1\n2 leaders", "lock: New leader\nwon");
        assertThat(browser.text("[data-lane=n1]")).doesNotContain("leader");
        assertThat(browser.text("#leaderless")).contains("once, for 150 ms");
        browser.eval("group.value = 'a'; group.dispatchEvent(new Event('change'))");
        assertThat(browser.text("#leaderless")).contains("once, for 50 ms");
        assertThat(browser.text("#terms"))
                .contains("n1 won term 1", "zk2 took the lead")
                .doesNotContain("2 leaders");
        assertThat(browser.text("#diagram .notes"))
                .contains("n1: leader, term 1", "zk2: leader")
                .doesNotContain("n25");
    }

    @Test
    void doesNotReviveANodeForALineReadAfterItsDeath() throws IOException {
        open(Stories.splitVote().change(9990, "n3", 1, Change.KILLED).says(10_000, "n3", Kind.LEADER, 4L, null, null));
        assertThat(browser.text("#diagram [data-node=n3]")).contains("killed");
        assertThat(browser.text("#terms")).contains("n3 won term 4");
    }

    @Test
    void drawsARunThatRecordedNothing() throws IOException {
        Story story = Stories.valid();
        RunFolder folder = new RunFolder(dir);
        Reports.write(
                folder,
                new History(story.header(), List.<Event>of()),
                new RunResult("raft", 1, List.of(), "", "no disk"));
        browser.open(folder.report());
        assertThat(browser.text("#verdict")).contains("UNKNOWN", "The harness failed: no disk");
        assertThat(browser.text("#covered")).contains("cut short");
    }

    @Test
    void followsTheColourScheme() throws IOException {
        open(Stories.valid());
        String red = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])";
        browser.prefer("dark");
        assertThat(browser.number(red)).isLessThan(50);
        browser.prefer("light");
        assertThat(browser.number(red)).isGreaterThan(200);
    }
}
