package dev.hustings.sandbox.intercept;

import dev.hustings.sandbox.SandboxException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** One node's clock and disk, kept across its restarts. Any thread may call it. */
@SuppressWarnings("DoNotCallSuggester") // callers must compile against the unsupported faults
public final class Interception implements AutoCloseable {
    public Interception(Path nodeDir, Path scratchDir, boolean clocks, boolean disks) {}

    /** What this machine lacks, each with its cause and remedy. */
    public static List<String> problems() {
        return List.of("Clock and disk faults are unsupported.");
    }

    public Map<String, String> environment(Map<String, String> env) {
        return env;
    }

    public <T> T spawn(Callable<T> startsTheProcess) throws Exception {
        return startsTheProcess.call();
    }

    public int setClock(long offsetNanos, double rate, Collection<Integer> livePids) {
        throw new SandboxException("Clock faults are unsupported.");
    }

    public long setSync(long delayNanos, boolean fail) {
        throw new SandboxException("Disk faults are unsupported.");
    }

    public long discardUnsynced() {
        throw new SandboxException("Disk faults are unsupported.");
    }

    @Override
    public void close() {}
}
