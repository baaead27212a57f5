package dev.hustings.checkers.linear;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/**
 * Simulated clients of a store that is right unless it slips: it then uses an old state, loses or repeats an
 * operation, or calls one failed that happened.
 */
record Clients(Spec spec, int operations, int clients, int values, int keys, double crashRate, double slipRate) {

    /** A shape for a history small enough to search by brute force. */
    static Clients small(Spec spec, Random random) {
        int most = spec == Spec.KV || spec == Spec.QUEUE ? 9 : 20;
        return new Clients(
                spec,
                4 + random.nextInt(most),
                1 + random.nextInt(7),
                2 + random.nextInt(random.nextInt(4) == 0 ? 12 : 3),
                random.nextInt(8) == 0 ? 2 : 1,
                random.nextInt(4) * 0.12,
                0.15 + random.nextInt(4) * 0.15);
    }

    History run(Random random) {
        return new Run(this, random).history();
    }

    private static final class Run {
        private final Clients shape;
        private final Random random;
        private final List<Event> events = new ArrayList<>();
        private final Map<Object, List<Object>> past = new HashMap<>();
        private final List<Op> late = new ArrayList<>();

        Run(Clients shape, Random random) {
            this.shape = shape;
            this.random = random;
        }

        History history() {
            Op[] invoked = new Op[shape.clients];
            Op[] answers = new Op[shape.clients];
            int started = 0;
            int open = 0;
            // Some histories end with operations still open, as a run that is still going does.
            int leftOpen = random.nextInt(5) == 0 ? 2 : 0;
            while (started < shape.operations || open > leftOpen) {
                if (!late.isEmpty() && random.nextInt(6) == 0) {
                    execute(late.remove(random.nextInt(late.size())));
                }
                int client = random.nextInt(shape.clients);
                if (answers[client] != null) {
                    events.add(answers[client]);
                    answers[client] = null;
                    invoked[client] = null;
                    open--;
                } else if (invoked[client] != null) {
                    answers[client] = answer(invoked[client]);
                } else if (started < shape.operations) {
                    String f = shape.spec.function(random);
                    Object argument = shape.spec.argument(f, random, shape.values);
                    Object key = (long) random.nextInt(shape.keys);
                    invoked[client] = new Op(0, started++, Op.Type.INVOKE, f, key, argument, null, null);
                    events.add(invoked[client]);
                    open++;
                }
            }
            return new History(null, events);
        }

        private Op answer(Op op) {
            if (random.nextDouble() < shape.crashRate) {
                for (int times = random.nextInt(3) == 0 ? 0 : slips() ? 2 : 1; times > 0; times--) {
                    late.add(op);
                }
                return reply(op, Op.Type.INFO, null);
            }
            Spec.Effect effect = execute(op);
            return effect == null || slipsBadly()
                    ? reply(op, Op.Type.FAIL, op.value())
                    : reply(op, Op.Type.OK, effect.result());
        }

        private Spec.Effect execute(Op op) {
            List<Object> states = past.computeIfAbsent(op.key(), key -> new ArrayList<>());
            if (states.isEmpty()) {
                states.add(shape.spec.initial);
            }
            int age = slips() ? random.nextInt(Math.min(states.size(), 6)) : 0;
            Object state = states.get(states.size() - 1 - age);
            Spec.Effect effect = Spec.apply(state, op.f(), op.value());
            if (effect != null && !Objects.equals(effect.state(), state) && !slipsBadly()) {
                states.add(effect.state());
            }
            return effect;
        }

        private boolean slipsBadly() {
            return random.nextDouble() < shape.slipRate * shape.slipRate;
        }

        private boolean slips() {
            return random.nextDouble() < shape.slipRate;
        }

        private static Op reply(Op op, Op.Type type, Object value) {
            return new Op(0, op.process(), type, op.f(), op.key(), value, null, null);
        }
    }
}
