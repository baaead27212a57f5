package dev.hustings.harness.probe;

import dev.hustings.harness.record.NodeLogs.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How servers tend to word an event, to find the lines that a pattern was meant for. It only ever makes advice. */
enum Clue {
    LEADER("\\b(bec[ao]m(e|ing)|elected|assum\\w+|entering|is now|am|to|won|acquired|gained|took|promoted|role|state)"
            + "\\W+((the|a|as|new) )*"
            + "(leader|leadership|leading|lead|primary|master|election|lease|lock)\\b|\\bleading\\b"),
    FOLLOWER("\\b(follower|(?<!the )following|secondary|standby|step\\w* down|lost (the )?lea\\w+)\\b"),
    CANDIDATE("\\b(candidate|campaign\\w*|start\\w* (an? )?(new )?election)\\b"),
    VOTE("\\b(vot(ed|ing) for|(grant|cast)\\w* (\\w+ )?\\w*vote\\w*( for| to)?|vote granted)\\b"),
    READY("\\b(listening|ready|serving|waiting for connections|started|bound|accepting)\\b"),
    /** A server that waits to be told of its cluster. */
    UNFORMED("\\b(\\w*initiat\\w+|bootstrap\\w*|uninitiali\\w+|not (\\w+ ){0,4}(initiali|config|join)\\w*"
            + "|no (\\w+ ){0,3}(config\\w*|peers|members|cluster)|waiting (for|to) (?!conn)\\w+)");

    private static final int MAX_LINES = 3;
    private static final int WIDTH = 160;
    private static final int REACH = 60;
    private static final Pattern TERM =
            Pattern.compile("(?i)\\b(?:term|epoch|token|generation|view|ballot)\\W{1,4}(\\d+)\\b");
    private static final Pattern WORD = Pattern.compile("(?<![\\\\<\\p{L}])\\p{L}{3,}");

    private final Pattern phrase;

    Clue(String phrase) {
        this.phrase = Pattern.compile(phrase, Pattern.CASE_INSENSITIVE);
    }

    /** The best few lines, no two alike. Those that share more words with the pattern that was tried come first. */
    List<Line> likely(List<Line> lines, String tried) {
        List<String> words = WORD.matcher(tried.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
        Map<String, List<Line>> alike = new LinkedHashMap<>();
        for (Line line : lines) {
            if (phrase.matcher(line.text()).find()) {
                alike.computeIfAbsent(pattern(line), shape -> new ArrayList<>()).add(line);
            }
        }
        // What every node prints is no claim to lead.
        long all = Math.max(2, nodes(lines));
        return alike.values().stream()
                .filter(same -> this != LEADER || nodes(same) < all)
                .sorted(Comparator.comparingLong(same -> -score(same, words)))
                .limit(MAX_LINES)
                .map(same -> same.get(0))
                .toList();
    }

    private static long nodes(List<Line> lines) {
        return lines.stream().map(Line::node).distinct().count();
    }

    private long score(List<Line> same, List<String> words) {
        String text = same.get(0).text().toLowerCase(Locale.ROOT);
        return words.stream().filter(text::contains).count()
                + (TERM.matcher(text).find() ? 1 : 0)
                + (this == LEADER && nodes(same) == 1 ? 4 : 0);
    }

    /** A pattern, quoted for YAML, for one of the {@link #likely} lines: its phrase, and a term that is near it. */
    String pattern(Line line) {
        String text = line.text();
        MatchResult said = phrase.matcher(text).results().findFirst().orElseThrow();
        String pattern = literal(said.group());
        int end = said.end();
        Matcher voted = Pattern.compile("^\\W{1,3}([\\w.:-]+)").matcher(text).region(end, text.length());
        if (this == VOTE && voted.find()) {
            pattern += literal(text.substring(end, voted.start(1))) + "(?<candidate>[\\w.:-]+)";
            end = voted.end();
        }
        Matcher after = TERM.matcher(text).region(end, Math.min(text.length(), end + 4 * REACH));
        Matcher before = TERM.matcher(text).region(Math.max(0, said.start() - REACH), said.start());
        if (this != READY && after.find()) {
            pattern += gap(text.substring(end, after.start())) + term(after);
        } else if (this != READY && before.find()) {
            pattern = term(before) + gap(text.substring(before.end(), said.start())) + pattern;
        }
        return "'" + pattern.replace("'", "''") + "'";
    }

    private static String term(Matcher term) {
        return literal(term.group().substring(0, term.start(1) - term.start())) + "(?<term>\\d+)";
    }

    private static String gap(String between) {
        return between.matches("[\\p{L} ,:]{0,20}") ? between : ".*";
    }

    private static String literal(String text) {
        return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0");
    }

    /** Each line after its node's name. A long one is cut down to the part around the phrase. */
    List<String> show(List<Line> lines) {
        return lines.stream().map(line -> show(line, phrase)).toList();
    }

    static String show(Line line, Pattern focus) {
        String text = line.text().strip();
        Matcher found = focus.matcher(text);
        int from = found.find() ? Math.max(0, Math.min(found.start() - WIDTH / 4, text.length() - WIDTH)) : 0;
        int to = Math.min(text.length(), from + WIDTH);
        return line.node() + ": " + (from > 0 ? "..." : "") + text.substring(from, to)
                + (to < text.length() ? "..." : "");
    }
}
