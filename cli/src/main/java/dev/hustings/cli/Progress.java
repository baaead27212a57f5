package dev.hustings.cli;

import dev.hustings.harness.Run;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import dev.hustings.report.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Shows how a run is going: one live line on a terminal, and a plain line every few seconds elsewhere. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 79;
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final PrintWriter out;
    private final Recorder recorder;
    private final boolean live = Boolean.getBoolean("hustings.terminal");
    private long operations;
    private String last = "starting";
    private boolean closed;

    Progress(Run run, PrintWriter out) {
        this.out = out;
        this.recorder = run.cluster().recorder();
        recorder.listen((event, state) -> {
            if (event instanceof Event.Op op && op.type() == Event.Op.Type.OK) {
                operations++;
            } else if (event instanceof Event.Fault fault) {
                last = fault.text();
            } else if (event instanceof Event.Mark mark) {
                last = mark.turn() == Event.Mark.Turn.HEALED ? "recovering" : "";
            }
        });
        run.cluster().chores().every(Duration.ofMillis(live ? 200 : 5000), this::show);
    }

    private void show() {
        String line = Text.forTerminal(recorder.monitor(monitor -> String.format(
                Locale.ROOT,
                "%5.1f s  %d faults  %d leaders  %d ops  %s",
                recorder.now() / 1e9,
                monitor.faults(),
                monitor.leadersElected(),
                operations,
                last.replaceAll("\\s", " "))));
        synchronized (this) {
            if (!closed) {
                out.print(
                        live
                                ? CLEAR_LINE + line.substring(0, Math.min(line.length(), WIDTH))
                                : line.stripTrailing() + "\n");
                out.flush();
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (live) {
            out.print(CLEAR_LINE);
            out.flush();
        }
    }
}
