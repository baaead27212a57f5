package dev.hustings.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what the tutorial says, in an empty folder, and compares what is printed with what it shows. */
@Tag("slow")
class TutorialTest {
    private static final Pattern BLOCK = Pattern.compile("(?m)^([^\n]*)\n\n```(\\w+)\n((?s).*?)^```");
    private static final Pattern SAVE = Pattern.compile(".*Save it as `(.+)`:");
    private static final Pattern CHANGE = Pattern.compile(".*Change the `(\\S+)` line of `(.+)` to:");

    @TempDir
    Path dir;

    @Test
    void leadsToAVerdictAndThenToTheBug() throws Exception {
        Needs.program("python3");
        String page = Files.readString(Cli.ROOT.resolve("docs/your-own-server.md"));
        List<Integer> codes = new ArrayList<>();
        // A block's introduction is the line before it, which may be the end of another block.
        Matcher block = BLOCK.matcher(page);
        for (int from = 0; block.find(from); from = block.end() - 3) {
            Matcher save = SAVE.matcher(block.group(1));
            Matcher change = CHANGE.matcher(block.group(1));
            if (save.matches()) {
                Files.writeString(dir.resolve(save.group(1)), block.group(3));
            } else if (change.matches()) {
                change(dir.resolve(change.group(2)), change.group(1), block.group(3));
            } else {
                codes.add(type(block.group(3).lines().toList()));
            }
        }
        assertThat(codes).containsExactly(0, Exit.BAD_INPUT, 0, 0, 1);
    }

    private static void change(Path file, String key, String line) throws IOException {
        Files.writeString(
                file, Files.readString(file).replaceFirst("(?m)^ *" + key + "\\b.*\n", Matcher.quoteReplacement(line)));
    }

    private int type(List<String> lines) throws Exception {
        assertThat(lines.get(0)).startsWith("$ hustings ");
        var builder = Cli.process(
                        (Object[]) lines.get(0).replace("$ hustings ", "").split(" ", -1))
                .directory(dir.toFile());
        builder.environment().remove("GITHUB_STEP_SUMMARY");
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        for (String shown : lines.subList(1, lines.size())) {
            assertThat(general(printed)).as(lines.get(0)).contains(general(shown));
        }
        return process.waitFor();
    }

    /** Without what varies from run to run: numbers, and the plurals that follow them. */
    private static String general(String text) {
        return text.replaceAll("\\d+", "0").replaceAll("s\\b", "");
    }
}
