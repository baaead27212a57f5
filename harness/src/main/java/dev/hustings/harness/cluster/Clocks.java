package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Chores;
import dev.hustings.harness.record.Recorder;
import dev.hustings.history.Event;
import dev.hustings.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The clock faults in force. Jumps add up, and a rate replaces the last. */
public final class Clocks {
    private record Setting(Duration offset, double rate) {
        static final Setting TRUE = new Setting(Duration.ZERO, 1);
    }

    private final Sandbox sandbox;
    private final Recorder recorder;
    private final Chores chores;
    private final Map<String, Setting> settings = new TreeMap<>();
    private final List<Future<?>> strobes = new ArrayList<>();
    private int heals;

    Clocks(Sandbox sandbox, Recorder recorder, Chores chores) {
        this.sandbox = sandbox;
        this.recorder = recorder;
        this.chores = chores;
    }

    /** Returns how many processes are skewed. A null rate leaves the rate as it is. */
    public synchronized int skew(String node, Duration jump, @Nullable Double rate) {
        Setting old = settings.getOrDefault(node, Setting.TRUE);
        return set(node, new Setting(old.offset().plus(jump), rate == null ? old.rate() : rate));
    }

    /** Undoes and redoes a jump that has just been made, until healed. */
    public synchronized void strobe(String node, Duration jump, Duration interval) {
        var jumped = new AtomicBoolean(true);
        int since = heals;
        strobes.add(chores.everyUntilCancelled(interval, () -> {
            synchronized (this) {
                if (heals == since) {
                    skew(node, jumped.getAndSet(!jumped.get()) ? jump.negated() : jump, null);
                }
            }
        }));
    }

    public synchronized void heal() {
        heals++;
        strobes.forEach(strobe -> strobe.cancel(false));
        strobes.clear();
        List.copyOf(settings.keySet()).forEach(node -> set(node, Setting.TRUE));
        settings.clear();
    }

    private int set(String node, Setting setting) {
        settings.put(node, setting);
        Runnable record = () -> recorder.record(
                time -> new Event.Clock(time, node, setting.offset().toNanos(), setting.rate()));
        // A clock is never believed to be truer than it is.
        if (setting.rate() != 1) {
            record.run();
        }
        int skewed = sandbox.setClock(node, setting.offset(), setting.rate());
        if (setting.rate() == 1) {
            record.run();
        }
        return skewed;
    }
}
