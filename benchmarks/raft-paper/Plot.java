import java.util.List;
import java.util.Map;

/** Draws the share of trials that had a leader by each time, as the paper's figure does. */
final class Plot {
    private static final int LEFT = 60;
    private static final int TOP = 20;
    private static final int WIDTH = 660;
    private static final int HEIGHT = 280;
    private static final List<String> COLOURS = List.of("#0072b2", "#009e73", "#d55e00", "#000000", "#cc79a7");

    private final StringBuilder svg = new StringBuilder("""
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 350" font-family="sans-serif" font-size="13">
            <title>Time without a leader, for each range of election timeouts</title>
            <rect width="960" height="350" fill="#fff"/>
            """);

    static String of(Map<Series, List<Trial>> curves) {
        var plot = new Plot();
        plot.axes();
        curves.forEach(plot::curve);
        return plot.svg + "</svg>\n";
    }

    /** Three decades, from 10 ms to the limit. */
    private static long x(double millis) {
        return LEFT + Math.round(WIDTH * Math.log10(Math.max(1, millis / 10)) / 3);
    }

    private static long y(double share) {
        return TOP + Math.round(HEIGHT * (1 - share));
    }

    private void axes() {
        for (int millis : List.of(10, 30, 100, 300, 1000, 3000, Trial.LIMIT_MILLIS)) {
            path("M" + x(millis) + " " + y(0) + "V" + y(1), "#ddd", 1);
            text(x(millis), y(0) + 18, "middle", millis < 1000 ? millis + " ms" : millis / 1000 + " s");
        }
        for (int percent = 0; percent <= 100; percent += 25) {
            path("M" + LEFT + " " + y(percent / 100.0) + "h" + WIDTH, "#ddd", 1);
            text(LEFT - 8, y(percent / 100.0) + 4, "end", percent + "%");
        }
        text(LEFT + WIDTH / 2, y(0) + 40, "middle", "Share of trials with a new leader by this time after the crash");
    }

    private void curve(Series series, List<Trial> sorted) {
        var steps = new StringBuilder("M" + x(Math.min(sorted.get(0).millis(), Trial.LIMIT_MILLIS)) + " " + y(0));
        for (int i = 0; i < sorted.size() && Double.isFinite(sorted.get(i).millis()); i++) {
            steps.append("H" + x(sorted.get(i).millis()) + "V" + y((i + 1.0) / sorted.size()));
        }
        if (Double.isInfinite(sorted.get(sorted.size() - 1).millis())) {
            steps.append("H" + x(Trial.LIMIT_MILLIS));
        }
        int index = Series.all(series.frozen()).indexOf(series);
        int row = TOP + 10 + 22 * index;
        path(steps + "M" + (LEFT + WIDTH + 16) + " " + row + "h18", COLOURS.get(index), 2);
        text(
                LEFT + WIDTH + 40,
                row + 4,
                "start",
                series.min() + "–" + series.max() + " ms, broadcast " + series.broadcast() + " ms");
    }

    private void path(String steps, String colour, int width) {
        svg.append("<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\"/>\n"
                .formatted(steps, colour, width));
    }

    private void text(long x, long y, String anchor, String text) {
        svg.append("<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n".formatted(x, y, anchor, text));
    }
}
