package dev.hustings.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeLogTest {
    @TempDir
    Path dir;

    private Object rows(String log, String times, long keptBits) throws IOException {
        RunFolder folder = new RunFolder(dir);
        Output.write(folder.log("n1"), log);
        if (times != null) {
            Files.writeString(folder.times("n1"), times);
        }
        return ((Map<?, ?>) new NodeLog(folder, "n1").toJson(BitSet.valueOf(new long[] {keptBits}))).get("rows");
    }

    @Test
    void countsTheLinesThatItLeavesOut() throws IOException {
        assertThat(rows("a\nb\nc\r\n\033[1;31md\033[0m\ne", "1\n2\n3\n4\n5\n6\n", 0b01100))
                .isEqualTo(List.of(
                        List.of(1000L, 1, 2), List.of(3000L, 3, "c"), List.of(4000L, 4, "d"), List.of(5000L, 5, 1)));
    }

    @Test
    void givesLinesThatACrashLeftUnstampedTheLastTime() throws IOException {
        assertThat(rows("a\nb\nc\n", "500\n6", -1))
                .isEqualTo(List.of(List.of(500_000L, 1, "a"), List.of(500_000L, 2, "b"), List.of(500_000L, 3, "c")));
    }

    @Test
    void cutsALongLineAndSaysSo() throws IOException {
        assertThat(rows("x".repeat(99_999) + "\nnext\n", null, -1))
                .isEqualTo(List.of(List.of(0L, 1, "x".repeat(2000) + " … (98000 more bytes)"), List.of(0L, 2, "next")));
    }

    @Test
    void namesALineThatIsNoTime() {
        assertThatThrownBy(() -> rows("a\nb\n", "1\nsoon\n", -1)).hasMessageContaining("n1.times:2: expected a time");
    }
}
