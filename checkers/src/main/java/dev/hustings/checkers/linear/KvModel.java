package dev.hustings.checkers.linear;

import dev.hustings.history.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One key of {@code kv}: a string with get, put and append.
 *
 * <p>Strings that begin no get's result are one state. No get fits any of them, an append leads to another of them,
 * and a put ignores them, so they have the same futures. Without this, n concurrent appends make n! states.
 */
final class KvModel implements Model<KvModel.Text, KvModel.Step> {
    enum F {
        GET,
        PUT,
        APPEND
    }

    /** Not a record, whose first {@code hashCode} costs a short-lived JVM tens of milliseconds. */
    static final class Step {
        private final F f;
        private final String text;

        Step(F f, String text) {
            this.f = f;
            this.text = text;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Step step && f == step.f && text.equals(step.text);
        }

        @Override
        public int hashCode() {
            return text.hashCode() + f.name().hashCode();
        }
    }

    /** A string, known by the run of results that begin with it, and by its length if there are any. */
    static final class Text {
        private final int from;
        private final int to;
        private final int length;

        // Its pieces, for explanations.
        private final @Nullable Text head;
        private final String tail;

        Text(int from, int to, int length, @Nullable Text head, String tail) {
            this.from = from < to ? from : 0;
            this.to = from < to ? to : 0;
            this.length = from < to ? length : -1;
            this.head = head;
            this.tail = tail;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Text text && from == text.from && length == text.length;
        }

        @Override
        public int hashCode() {
            return from * 8191 + length;
        }
    }

    /** What the gets returned, in order. */
    private final String[] results;

    private final Text empty;
    private final String initial;

    KvModel(Calls calls, String initial) {
        Set<String> seen = new TreeSet<>();
        for (int op = 0; op < calls.size(); op++) {
            if (calls.ok(op) && calls.f(op).equals("get")) {
                seen.add(calls.result(op) instanceof String text ? text : "");
            }
        }
        results = seen.toArray(new String[0]);
        empty = new Text(0, results.length, 0, null, "");
        this.initial = initial;
    }

    @Override
    public Text initial() {
        return append(empty, initial);
    }

    @Override
    public Step operation(Call call) {
        return switch (call.f()) {
            // A store answers nil for a key that it has never seen.
            case "get" -> new Step(F.GET, call.result() == null ? "" : text(call.result()));
            case "put" -> new Step(F.PUT, text(call.argument()));
            case "append" -> new Step(F.APPEND, text(call.argument()));
            default -> throw new IllegalArgumentException(BuiltIn.KV.lacks(call.f()));
        };
    }

    private static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException("the values of the model kv are strings, not " + Values.brief(value));
    }

    @Override
    public Optional<Text> step(Text state, Step step) {
        if (step.f == F.GET) {
            boolean fits = state.length == step.text.length() && results[state.from].equals(step.text);
            return fits ? Optional.of(state) : Optional.empty();
        }
        return Optional.of(append(step.f == F.PUT ? empty : state, step.text));
    }

    private Text append(Text head, String tail) {
        int from = firstAbove(-1, head.from, head, tail);
        return new Text(from, firstAbove(0, from, head, tail), head.length + tail.length(), head, tail);
    }

    /** The first of the head's results, from {@code low}, whose continuation compares above the bound to the tail. */
    private int firstAbove(int bound, int low, Text head, String tail) {
        int high = head.to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(results[middle], head.length, tail) > bound) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static int compare(String result, int offset, String tail) {
        for (int i = 0; i < tail.length(); i++) {
            int difference = offset + i < result.length() ? result.charAt(offset + i) - tail.charAt(i) : -1;
            if (difference != 0) {
                return difference;
            }
        }
        return 0;
    }

    @Override
    public boolean readOnly(Step step) {
        return step.f == F.GET;
    }

    @Override
    public String describe(Text state) {
        Deque<String> pieces = new ArrayDeque<>();
        for (Text text = state; text != null; text = text.head) {
            pieces.addFirst(text.tail);
        }
        return Values.brief(String.join("", pieces));
    }
}
