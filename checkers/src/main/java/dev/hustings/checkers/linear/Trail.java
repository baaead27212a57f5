package dev.hustings.checkers.linear;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The operations that a configuration has placed, latest first.
 *
 * @param hidden whether it goes before the latest write that is not hidden, rather than at the end
 */
record Trail(int op, boolean hidden, @Nullable Trail earlier) {

    static int[] order(@Nullable Trail last, RegisterOps ops) {
        Deque<Integer> order = new ArrayDeque<>();
        var waiting = new Ints();
        for (Trail step = last; step != null; step = step.earlier) {
            if (step.hidden) {
                waiting.add(step.op);
                continue;
            }
            order.addFirst(step.op);
            if (ops.needs[step.op] == RegisterOps.NONE) {
                for (int i = 0; i < waiting.size(); i++) {
                    order.addFirst(waiting.get(i));
                }
                waiting.truncate(0);
            }
        }
        return order.stream().mapToInt(Integer::intValue).toArray();
    }
}
