package dev.hustings.harness.load;

import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import dev.hustings.history.Values;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records operations and their outcomes as Jepsen does. */
final class Ledger {
    private static final int MAX_ERROR = 200;

    private final Recorder recorder;
    private final boolean register;
    private final boolean set;
    private final AtomicInteger processes = new AtomicInteger();
    private final Set<String> textsWritten = ConcurrentHashMap.newKeySet();

    Ledger(Recorder recorder) {
        this.recorder = recorder;
        this.register = "cas-register".equals(recorder.header().model());
        this.set = "set".equals(recorder.header().model());
    }

    /** A process number that is not in use. One whose operation may yet happen must never be used again. */
    int newProcess() {
        return processes.getAndIncrement();
    }

    /** Records an invocation now, and its completion when the request is done. */
    Session.Request invoke(int process, String node, Operation operation, Duration timeout, Consumer<Outcome> then) {
        if (register && plain(operation.to()) instanceof String text) {
            textsWritten.add(text);
        }
        record(process, Event.Op.Type.INVOKE, node, operation, operation.value(), null);
        return new Session.Request(operation, timeout, given -> {
            Outcome outcome = readable(operation, given);
            // A write repeats its value; any other operation may answer with one.
            boolean answers = operation.isRead() || operation.value() == null;
            Object value = outcome instanceof Outcome.Ok ok && answers ? ok.value() : operation.value();
            record(process, type(operation, outcome), node, operation, value, error(outcome));
            then.accept(outcome);
        });
    }

    /** A server may hand back as text what it was given as a number, or the reverse, and it is still the same value. */
    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(Ledger::plain).toList();
        } else if (value instanceof Integer number) {
            return number.longValue();
        }
        return value instanceof String text ? Operation.parse(text) : value;
    }

    /** Text that nobody wrote may be an answer that the client misread, so it makes the run unknown, not invalid. */
    private Outcome readable(Operation operation, Outcome outcome) {
        if (register && operation.isRead() && outcome instanceof Outcome.Ok ok) {
            Object value = plain(ok.value());
            return value == null
                            || value instanceof Long
                            || (value instanceof String text && textsWritten.contains(text))
                    ? new Outcome.Ok(value)
                    : new Outcome.Unknown(Event.Op.ILLEGIBLE + Values.brief(value));
        }
        return outcome;
    }

    /** A read changes nothing, so one whose outcome is unknown might as well not have happened. */
    static Event.Op.Type type(Operation operation, Outcome outcome) {
        return outcome instanceof Outcome.Ok
                ? Event.Op.Type.OK
                : outcome instanceof Outcome.Unknown && !operation.isRead() ? Event.Op.Type.INFO : Event.Op.Type.FAIL;
    }

    static @Nullable String error(Outcome outcome) {
        String text = null;
        if (outcome instanceof Outcome.Failed failed) {
            text = failed.reason();
        } else if (outcome instanceof Outcome.Refused refused) {
            text = refused.reason();
        } else if (outcome instanceof Outcome.Unknown unknown) {
            text = unknown.reason();
        } else if (outcome instanceof Outcome.Redirected) {
            text = "redirected";
        }
        return text == null ? null : text.substring(0, Math.min(text.length(), MAX_ERROR));
    }

    private void record(
            int process,
            Event.Op.Type type,
            String node,
            Operation op,
            @Nullable Object value,
            @Nullable String error) {
        String f = op.isRead() ? Operation.READ : op.f();
        Object stored = register || set ? plain(value) : value;
        recorder.record(time -> new Event.Op(time, process, type, f, op.key(), stored, node, error));
    }
}
