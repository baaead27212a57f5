package dev.hustings.report;

import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.Header;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import dev.hustings.history.SystemInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;

/** {@code report.html}: a run's data, compressed, beside the script that draws it. */
final class RunPage {
    static final String SCRIPTS = "'unsafe-inline'";

    private static final int OPERATIONS = 60_000;
    private static final int PROBES = 20_000;
    private static final int LOG_BYTES = 8_000_000;
    /** In Base64, and with the scripts, this is under 10 MB. */
    private static final int PACKED_BYTES = 7_000_000;

    private static final int MAX_THINNING = 64;
    private static final String[] MODULES = ("dom.js format.js run.js view.js roles.js network.js terms.js lanes.js "
                    + "marks.js rates.js timeline.js controls.js ring.js instant.js summary.js counterexample.js "
                    + "elections.js leaderless.js logs.js main.js")
            .split(" ", -1);

    private RunPage() {}

    /** The folder holds the nodes' logs, if there are any. */
    static void write(History history, RunResult result, @Nullable RunFolder folder, Path file) throws IOException {
        Axis axis = Axis.of(history);
        Focus focus = new Focus(axis, result.checks());
        Operations operations = new Operations(axis, focus);
        ClusterEvents cluster = new ClusterEvents(axis, focus);
        Map<String, Object> data = Json.object(
                "name", result.name(),
                "verdict", result.verdict(),
                "headline", result.headline(),
                "command", result.command(),
                "checks", ResultFormat.checks(result.checks()),
                "timed", axis.timed(),
                "start", axis.start(),
                "end", axis.end());
        List<NodeLog> logs = new ArrayList<>();
        Header header = history.header();
        if (header != null) {
            data.put("header", toJson(header));
            if (header.subject().observes().contains(Kind.LEADER)) {
                data.put("leaderless", Leaderless.toJson(header, axis));
            }
            for (String node : header.nodes()) {
                if (folder != null && Files.exists(folder.log(node))) {
                    logs.add(new NodeLog(folder, node));
                }
            }
        }
        // Text that hardly compresses needs a second try with less of it.
        byte[] packed;
        int thinning = 1;
        do {
            data.put("events", cluster.changes(thinning == 1));
            data.put("operations", operations.toJson(OPERATIONS / thinning));
            data.put("probes", cluster.probes(PROBES / thinning));
            data.put("logs", excerpts(logs, focus, LOG_BYTES / thinning));
            packed = pack(data);
            thinning *= 2;
        } while (packed.length > PACKED_BYTES && thinning <= MAX_THINNING);
        Output.write(file, html(result, packed));
    }

    private static String html(RunResult result, byte[] packed) throws IOException {
        String title = result.name() + ": " + Names.of(result.verdict());
        return Assets.head(title, SCRIPTS, "base.css", "page.css", "marks.css", "sections.css")
                + "<noscript><h1>" + Text.forMarkup(title + ". " + result.headline())
                + "</h1>The rest of this page needs JavaScript.</noscript>\n"
                + Assets.text("web/page.html")
                + "<script id=\"data\" type=\"text/plain\">"
                + Base64.getEncoder().encodeToString(packed) + "</script>\n"
                + Assets.scripts(MODULES);
    }

    private static Object toJson(Header header) {
        List<Object> systems = new ArrayList<>();
        for (SystemInfo system : header.systems()) {
            systems.add(Json.object(
                    "name", system.name(),
                    "nodes", system.nodes(),
                    "electionTimeout", system.electionTimeout().toNanos(),
                    "observes", system.observes()));
        }
        return Json.object(
                "seed", Long.toString(header.seed()),
                "startedAt", header.startedAt().toEpochMilli(),
                "systems", systems);
    }

    /** The nodes share one budget, so that every log covers the same stretches. */
    private static List<Object> excerpts(List<NodeLog> logs, Focus focus, int budget) throws IOException {
        int lines = 0;
        for (NodeLog log : logs) {
            lines += log.lines();
        }
        long[] ranks = new long[lines];
        int next = 0;
        for (NodeLog log : logs) {
            for (int line = 0; line < log.lines(); line++) {
                ranks[next++] = log.rank(line, focus);
            }
        }
        BitSet kept = Focus.nearest(ranks, budget);
        List<Object> excerpts = new ArrayList<>();
        int first = 0;
        for (NodeLog log : logs) {
            excerpts.add(log.toJson(kept.get(first, first + log.lines())));
            first += log.lines();
        }
        return excerpts;
    }

    private static byte[] pack(Object data) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            Json.writeForDisplay(data, new DeflaterOutputStream(packed, deflater, 1 << 16));
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }
}
