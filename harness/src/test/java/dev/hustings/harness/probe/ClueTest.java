package dev.hustings.harness.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.record.NodeLogs.Line;
import dev.hustings.harness.text.Yaml;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClueTest {
    private static Pattern suggested(Clue clue, Line line) {
        return Yaml.read("advice", ("key: " + clue.pattern(line)).getBytes(StandardCharsets.UTF_8))
                .get("key")
                .pattern();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LEADER    | {"level":"info","msg":"8e9e05c52164694d became leader at term 12"}              | 12
            LEADER    | {"id":21450,"msg":"Election succeeded, assuming primary role","attr":{"term":3}} | 3
            LEADER    | s1@group-A: changes role from CANDIDATE to LEADER at term 4 for changeToLeader   | 4
            LEADER    | Node <a/127.0.0.1:8081> become leader of group, term=5, conf=a,b                 | 5
            LEADER    | [epoch 6] n2 won the election (3 of 5)                                           | 6
            LEADER    | successfully acquired lease kube-system/it's-mine                                |
            FOLLOWER  | raft: entering follower state: term=7                                            | 7
            CANDIDATE | starting a new election at term 8                                                | 8
            VOTE      | 91bc cast MsgVote for 8e9e [logterm: 2, index: 40] at term 9                     | 9
            """)
    void suggestsAPatternThatFindsTheLineAndItsTerm(Clue clue, String text, String term) {
        var line = new Line(1, "n1", text);

        assertThat(clue.likely(List.of(new Line(0, "n2", "opened the database"), line), ""))
                .containsExactly(line);
        Matcher match = suggested(clue, line).matcher(text);
        assertThat(match.find()).isTrue();
        assertThat(match.groupCount() == 0 ? null : match.group("term")).isEqualTo(term);
    }

    @Test
    void prefersWhatOneNodeSaysAndDropsWhatAllDo() {
        var claim = new Line(5, "n3", "became leader at term 2");
        var echo = new Line(3, "n1", "n3 is now leader at term 2");
        List<Line> lines = List.of(
                new Line(0, "n1", "state: leader unknown"),
                new Line(1, "n2", "state: leader unknown"),
                new Line(2, "n3", "state: leader unknown"),
                echo,
                new Line(4, "n2", echo.text()),
                claim);

        assertThat(Clue.LEADER.likely(lines, "")).containsExactly(claim, echo);
    }

    @Test
    void suggestsAPatternThatMatchesWhateverSurroundsThePhrase() {
        var random = new Random(1);
        String[] pieces = {" term 3 ", "'", "\\", "(", "[", "*", " ", "é", "$", "{", "#", ": ", "\"", "epoch=4", "x"};
        for (int i = 0; i < 500; i++) {
            var text = new StringBuilder(" became leader ");
            for (int j = 0; j < 6; j++) {
                text.insert(random.nextBoolean() ? 0 : text.length(), pieces[random.nextInt(pieces.length)]);
            }
            assertThat(text.toString()).containsPattern(suggested(Clue.LEADER, new Line(0, "n1", text.toString())));
        }
    }
}
