package dev.hustings.report;

import static dev.hustings.report.Text.forMarkup;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.hustings.checkers.Phrases;
import dev.hustings.checkers.Verdict;
import dev.hustings.history.Names;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;

/** One page over many runs, with those that were not valid grouped by cause. It needs no script. */
final class IndexPage {
    private static final String SCRIPTS = "'none'";
    private static final int OPEN_UP_TO_RUNS = 5;

    private final StringBuilder html = new StringBuilder();
    private final Path base;

    private IndexPage(Path base) {
        this.base = base;
    }

    static void write(Survey survey, Path file) throws IOException {
        Assets.checkReplaceable(file, SCRIPTS);
        IndexPage page = new IndexPage(Output.createFolderOf(file));
        Totals totals = survey.totals();
        page.html.append("<header class=\"verdict " + Names.of(totals.verdict()) + "\">" + badge(totals.verdict())
                + "<h1>" + totals.summary() + "</h1></header>\n<main class=\"index\">\n");
        page.causes(survey.runs());
        page.hunts(survey.hunts());
        page.valid(survey.runs());
        page.html.append("</main>\n");
        Output.write(file, Assets.head(totals.summary(), SCRIPTS, "base.css", "index.css") + page.html);
    }

    private record Cause(Verdict verdict, String check, String scenario, String wording) {
        /** Runs share a cause when their summaries differ only in numbers, node names and a bracketed remark. */
        static Cause of(Survey.Run run) {
            String wording =
                    run.summary().replaceAll("\\(.*|\\S*\\d\\S*|\\band\\b", "").replaceAll("\\s+", "");
            return new Cause(run.verdict(), run.cause(), run.name(), wording);
        }
    }

    private void causes(List<Survey.Run> runs) {
        List<List<Survey.Run>> groups = runs.stream()
                .filter(run -> run.verdict() != Verdict.VALID)
                .collect(groupingBy(Cause::of, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(
                                (List<Survey.Run> group) -> group.get(0).verdict())
                        .thenComparingInt(List::size)
                        .reversed())
                .toList();
        if (!groups.isEmpty()) {
            html.append("<h2>" + Phrases.count(groups.size(), "cause") + "</h2>\n");
        }
        for (List<Survey.Run> group : groups) {
            Survey.Run first = group.get(0);
            html.append("<details class=\"cause\"" + (group.size() <= OPEN_UP_TO_RUNS ? " open" : "") + "><summary>"
                    + badge(first.verdict()) + " <b>" + forMarkup(first.cause()) + "</b> in "
                    + Phrases.count(group.size(), "run") + (group.size() > 1 ? ", such as: " : ": ")
                    + forMarkup(first.summary()) + "</summary>\n");
            table(group);
            html.append("</details>\n");
        }
    }

    private void hunts(List<Survey.Hunt> hunts) {
        if (hunts.isEmpty()) {
            return;
        }
        html.append("<h2>" + Phrases.count(hunts.size(), "hunt") + "</h2>\n<table class=\"hunts\">");
        row("th", "Folder", "Verdict", "Scenario", "Seed", "Runs", "Time", "Summary");
        for (Survey.Hunt hunt : hunts) {
            HuntResult result = hunt.result();
            row(
                    "td",
                    folderName(hunt.dir()),
                    badge(result.verdict()),
                    forMarkup(result.name()),
                    result.seed(),
                    result.runs().size(),
                    Math.round(result.elapsedMillis() / 1e3) + "&nbsp;s",
                    forMarkup(result.summary()));
        }
        html.append("</table>\n");
    }

    private void valid(List<Survey.Run> runs) {
        List<Survey.Run> valid =
                runs.stream().filter(run -> run.verdict() == Verdict.VALID).toList();
        if (!valid.isEmpty()) {
            html.append(
                    "<details class=\"passed\"><summary>" + Phrases.count(valid.size(), "valid run") + "</summary>\n");
            table(valid);
            html.append("</details>\n");
        }
    }

    private void table(List<Survey.Run> runs) {
        html.append("<table class=\"runs\">");
        row("th", "Run", "Scenario", "Seed", "Summary", "Files");
        for (Survey.Run run : runs) {
            RunFolder folder = new RunFolder(run.dir());
            StringJoiner links = new StringJoiner(" ").setEmptyValue("none");
            for (Path file : List.of(folder.report(), folder.minimal(), folder.replay())) {
                if (Files.exists(file)) {
                    links.add("<a href=\"" + href(file) + "\">" + file.getFileName() + "</a>");
                }
            }
            Object seed = run.seed() == null ? "" : run.seed();
            row("td", folderName(run.dir()), forMarkup(run.name()), seed, forMarkup(run.summary()), links);
        }
        html.append("</table>\n");
    }

    private void row(String cell, Object... markup) {
        html.append("<tr>");
        for (Object content : markup) {
            html.append("<" + cell + ">" + content + "</" + cell + ">");
        }
        html.append("</tr>\n");
    }

    private String folderName(Path dir) {
        return forMarkup(String.valueOf(dir.equals(base) ? dir.getFileName() : base.relativize(dir)));
    }

    /** Relative, so that the links survive when the whole tree is downloaded from a CI server. */
    private String href(Path file) {
        StringJoiner href = new StringJoiner("/");
        for (Path part : base.relativize(file)) {
            href.add(URLEncoder.encode(part.toString(), UTF_8).replace("+", "%20"));
        }
        return href.toString();
    }

    private static String badge(Verdict verdict) {
        return "<span class=\"badge " + Names.of(verdict) + "\">" + Names.of(verdict) + "</span>";
    }
}
