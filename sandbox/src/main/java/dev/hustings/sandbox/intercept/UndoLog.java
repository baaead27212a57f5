package dev.hustings.sandbox.intercept;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a power loss would put back into the files of one folder.
 *
 * <p>It never discards synced data, because of one rule: a file is forgotten as a sync of it starts, and whatever is
 * saved after that is read from the file itself. So a file only ever goes back to contents that it had after the start
 * of its last sync. Forgetting is always safe, as a kernel may write data back whenever it likes, and is the answer to
 * every doubt.
 */
final class UndoLog {
    private static final int MOST_FILES = 256;
    private static final long MOST_BYTES = 16 << 20;

    private final Path folder;

    /** The oldest first. */
    private final Map<Stat.Id, DirtyFile> dirty = new LinkedHashMap<>();

    /** Files with writes that are their own sync. The end of such a write is not seen, so the rule cannot be kept. */
    private final Set<Stat.Id> synchronous = new HashSet<>();

    private boolean blind;
    private long savedBytes;

    UndoLog(Path folder) throws IOException {
        this.folder = folder.toRealPath();
    }

    /** Whether a link of /proc leads into the folder. */
    boolean covers(String link) throws IOException {
        return covers(Files.readSymbolicLink(Path.of(link)));
    }

    boolean covers(Path path) {
        return path.startsWith(folder);
    }

    /** Prepares for a change to the file at {@code link}. */
    synchronized void before(Change change, String link, Stat stat) {
        Stat.Id id = stat.id();
        if (change.synchronous()) {
            keepAlways(id);
        }
        if (blind || synchronous.contains(id)) {
            return;
        }
        try {
            DirtyFile file = dirty.get(id);
            if (file == null || !file.resume(stat)) {
                forget(id);
                if (!covers(link)) {
                    return;
                }
                file = new DirtyFile(link, stat);
                dirty.put(id, file);
            }
            if (file.cost(change) > MOST_BYTES) {
                forget(id);
                return;
            }
            savedBytes -= file.savedBytes();
            try {
                file.save(change);
            } finally {
                savedBytes += file.savedBytes();
            }
        } catch (IOException doubt) {
            forget(id);
        }
        while (dirty.size() > MOST_FILES || savedBytes > MOST_BYTES) {
            forget(dirty.keySet().iterator().next());
        }
    }

    synchronized void forget(Stat.Id id) {
        DirtyFile file = dirty.remove(id);
        if (file != null) {
            savedBytes -= file.savedBytes();
            file.close();
        }
    }

    synchronized void forget(Predicate<Stat.Id> which) {
        for (Stat.Id id : new ArrayList<>(dirty.keySet())) {
            if (which.test(id)) {
                forget(id);
            }
        }
    }

    /** Keeps all that is written to this file until the next power loss. */
    synchronized void keepAlways(Stat.Id id) {
        forget(id);
        synchronous.add(id);
    }

    /** Keeps all that is written to any file until the next power loss. */
    synchronized void keepEverything() {
        forget(id -> true);
        blind = true;
    }

    synchronized void nodeStopped() throws IOException {
        for (DirtyFile file : dirty.values()) {
            file.nodeStopped();
        }
    }

    /** Returns how many bytes of changes were undone. */
    synchronized long undo() throws IOException {
        try {
            long undone = 0;
            for (DirtyFile file : dirty.values()) {
                Stat stat = Stat.of(file.link());
                if (stat != null && stat.links() > 0 && file.resume(stat) && Files.isWritable(Path.of(file.link()))) {
                    undone += file.restore();
                }
            }
            return undone;
        } finally {
            forget(id -> true);
            synchronous.clear();
            blind = false;
        }
    }
}
