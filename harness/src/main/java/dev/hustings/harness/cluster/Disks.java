package dev.hustings.harness.cluster;

import dev.hustings.harness.record.Recorder;
import dev.hustings.harness.record.Stopped;
import dev.hustings.history.Event;
import dev.hustings.history.Event.Disk.Condition;
import dev.hustings.report.RunFolder;
import dev.hustings.sandbox.Sandbox;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Damage to nodes' files, and the sync faults in force. */
public final class Disks {
    /** A sync fault, and how many syncs had been affected before it. */
    private record SyncFault(int id, long before) {}

    private final Sandbox sandbox;
    private final Recorder recorder;
    private final RunFolder folder;
    private final Map<String, SyncFault> syncFaults = new TreeMap<>();

    Disks(Sandbox sandbox, Recorder recorder, RunFolder folder) {
        this.sandbox = sandbox;
        this.recorder = recorder;
        this.folder = folder;
    }

    /** Returns how many bytes were taken off. */
    public long truncate(String node, String glob, long bytes) {
        try (RandomAccessFile file = damage(node, glob)) {
            long taken = Math.min(bytes, file.length());
            file.setLength(file.length() - taken);
            return taken;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void flipBit(String node, String glob, @Nullable Long offset, Random random) {
        try (RandomAccessFile file = damage(node, glob)) {
            long length = file.length();
            long at = offset == null ? random.nextLong(Math.max(1, length)) : offset < 0 ? length + offset : offset;
            if (at < 0 || at >= length) {
                throw Stopped.gaveUp(glob + " on " + node + " has " + length + " bytes, so none at " + at);
            }
            file.seek(at);
            int flipped = file.read() ^ (1 << random.nextInt(8));
            file.seek(at);
            file.write(flipped);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens the newest file that matches. Links are not followed, so it is the node's own. */
    private RandomAccessFile damage(String node, String glob) throws IOException {
        Path dir = folder.data(node);
        PathMatcher matcher =
                dir.getFileSystem().getPathMatcher("glob:" + Path.of(glob).normalize());
        List<Path> files = filesIn(dir.toFile()).map(dir::relativize).toList();
        Path newest = files.stream()
                .filter(matcher::matches)
                .map(dir::resolve)
                .max(Comparator.comparingLong(path -> path.toFile().lastModified()))
                .orElseThrow(() -> Stopped.gaveUp(node + " has no file " + glob + "; it has "
                        + files.stream().sorted().limit(20).toList()));
        if (Files.size(newest) == 0) {
            throw Stopped.gaveUp(dir.relativize(newest) + " on " + node + " is empty, so there is nothing to damage");
        }
        record(node, Condition.DAMAGED);
        return new RandomAccessFile(newest.toFile(), "rw");
    }

    /** Unlike {@link Files#walk}, this passes over what a running node deletes meanwhile. */
    private static Stream<Path> filesIn(File dir) {
        return Stream.ofNullable(dir.listFiles())
                .flatMap(Stream::of)
                .flatMap(file -> Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)
                        ? filesIn(file)
                        : Stream.of(file.toPath())
                                .filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)));
    }

    public void impairSync(int fault, String node, Duration delay, boolean fail) {
        record(node, fail ? Condition.FAILING_SYNC : Condition.SLOW_SYNC);
        long affected = sandbox.setSync(node, delay, fail);
        account(syncFaults.put(node, new SyncFault(fault, affected)), affected);
    }

    public void heal() {
        syncFaults.forEach((node, fault) -> {
            account(fault, sandbox.setSync(node, Duration.ZERO, false));
            record(node, Condition.HEALTHY);
        });
        syncFaults.clear();
    }

    private void account(@Nullable SyncFault fault, long affected) {
        if (fault != null) {
            recorder.record(
                    time -> new Event.Effect(time, fault.id(), Map.of("syncs-affected", affected - fault.before())));
        }
    }

    private void record(String node, Condition condition) {
        recorder.record(time -> new Event.Disk(time, node, condition));
    }
}
