package dev.hustings.harness.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 500ms}, {@code 0.5 s}, {@code 1m30s}, {@code -2 hours}. */
public final class Durations {
    public static final String EXAMPLE = "a duration with its unit, such as 500ms, 2s or 1m30s";

    private static final Pattern PART =
            Pattern.compile("\\G\\h*(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})\\h*([a-zµ]+)");
    private static final BigDecimal MAX_NANOS =
            BigDecimal.valueOf(Duration.ofDays(100 * 366).toNanos());

    private record Unit(long nanos, List<String> names) {}

    private static final List<Unit> UNITS = List.of(
            new Unit(86_400_000_000_000L, List.of("d", "day", "days")),
            new Unit(3_600_000_000_000L, List.of("h", "hr", "hour", "hours")),
            new Unit(60_000_000_000L, List.of("m", "min", "mins", "minute", "minutes")),
            new Unit(1_000_000_000L, List.of("s", "sec", "secs", "second", "seconds")),
            new Unit(1_000_000L, List.of("ms", "msec", "millis", "millisecond", "milliseconds")),
            new Unit(1_000L, List.of("us", "µs")),
            new Unit(1L, List.of("ns")));

    private Durations() {}

    /** Empty if the text is no duration, or is over a century. */
    public static Optional<Duration> parse(String text) {
        String signed = text.strip().toLowerCase(Locale.ROOT);
        String rest = signed.replaceFirst("^[+-]", "");
        if (rest.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        BigDecimal nanos = BigDecimal.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(rest); part.find(); end = part.end()) {
            Optional<Unit> unit = UNITS.stream()
                    .filter(each -> each.names().contains(part.group(2)))
                    .findFirst();
            if (unit.isEmpty()) {
                return Optional.empty();
            }
            nanos = nanos.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(unit.get().nanos())));
        }
        return end == 0 || end < rest.length() || nanos.compareTo(MAX_NANOS) > 0
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(nanos.longValue() * (signed.startsWith("-") ? -1 : 1)));
    }

    /** In the largest unit that is exact. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        Unit unit = UNITS.stream()
                .filter(each -> nanos % each.nanos() == 0)
                .findFirst()
                .orElseThrow();
        return nanos == 0 ? "0ms" : nanos / unit.nanos() + unit.names().get(0);
    }
}
