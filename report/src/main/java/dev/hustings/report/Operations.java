package dev.hustings.report;

import dev.hustings.history.Event.Op;
import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A history's operations for the page: those near what matters one by one, and all of them in the rates. */
final class Operations {
    private static final int BINS = 4000;
    private static final int NEVER = -1;

    private final Axis axis;
    private final Focus focus;
    private final int[] invocations;
    private final int[] completions;
    private int count;

    Operations(Axis axis, Focus focus) {
        this.axis = axis;
        this.focus = focus;
        invocations = new int[axis.events().size()];
        completions = new int[invocations.length];
        Arrays.fill(completions, NEVER);
        Map<Integer, Integer> pending = new HashMap<>();
        for (int i = 0; i < invocations.length; i++) {
            if (!(axis.events().get(i) instanceof Op op)) {
                continue;
            }
            if (op.type() == Op.Type.INVOKE) {
                pending.put(op.process(), count);
                invocations[count++] = i;
            } else {
                Integer invoked = pending.remove(op.process());
                if (invoked != null) {
                    completions[invoked] = i;
                }
            }
        }
    }

    Map<String, Object> toJson(int budget) {
        long[] ranks = new long[count];
        for (int i = 0; i < count; i++) {
            ranks[i] = focus.rank(from(i), to(i), 1);
        }
        BitSet kept = Focus.nearest(ranks, budget);
        List<Object> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (kept.get(i) || focus.cites(invocations[i])) {
                kept.set(i);
                rows.add(row(i));
            }
        }
        List<Object> gaps = new ArrayList<>();
        for (int first = kept.nextClearBit(0); first < count; ) {
            int next = kept.nextSetBit(first) < 0 ? count : kept.nextSetBit(first);
            gaps.add(Json.object("from", from(first), "to", from(next - 1), "count", next - first));
            first = kept.nextClearBit(next);
        }
        return Json.object("total", count, "rows", rows, "gaps", gaps, "rates", rates());
    }

    private Object row(int i) {
        Op invocation = op(invocations[i]);
        Op last = completions[i] == NEVER ? invocation : op(completions[i]);
        boolean ok = last.type() == Op.Type.OK;
        Object value = ok ? last.value() : invocation.value();
        return Json.row(
                invocations[i],
                from(i),
                to(i) - from(i),
                invocation.process(),
                last.type(),
                Text.cut(invocation.f(), 60) + (ok || value != null ? " " + Values.brief(value) : ""),
                invocation.key() == null ? null : Values.brief(invocation.key()),
                last.node() == null ? invocation.node() : last.node(),
                last.error() == null ? null : Text.cut(last.error(), 200));
    }

    /** For each equal slice of the run: how many operations ended ok, failed and neither, and the latency of the first. */
    private Object rates() {
        long width = (axis.end() - axis.start()) / BINS + 1;
        long[][] bins = new long[BINS][];
        for (int i = 0; i < count; i++) {
            int index = (int) ((to(i) - axis.start()) / width);
            if (bins[index] == null) {
                bins[index] = new long[5];
            }
            long[] bin = bins[index];
            Op.Type type =
                    completions[i] == NEVER ? Op.Type.INFO : op(completions[i]).type();
            bin[type == Op.Type.OK ? 0 : type == Op.Type.FAIL ? 1 : 2]++;
            if (type == Op.Type.OK) {
                bin[3] += to(i) - from(i);
                bin[4] = Math.max(bin[4], to(i) - from(i));
            }
        }
        List<Object> rows = new ArrayList<>();
        for (int index = 0; index < BINS; index++) {
            long[] bin = bins[index];
            if (bin != null) {
                rows.add(Json.row(index, bin[0], bin[1], bin[2], bin[3], bin[4]));
            }
        }
        return Json.object("width", width, "rows", rows);
    }

    private Op op(int event) {
        return (Op) axis.events().get(event);
    }

    private long from(int i) {
        return axis.at(invocations[i]);
    }

    private long to(int i) {
        return completions[i] == NEVER ? axis.end() : axis.at(completions[i]);
    }
}
