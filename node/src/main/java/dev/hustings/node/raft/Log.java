package dev.hustings.node.raft;

import java.util.ArrayList;
import java.util.List;

/** The replicated log (5.3), in memory. It remembers which part the disk has yet to see. */
final class Log {
    private final List<Entry> entries;
    private long savedIndex;

    Log(List<Entry> saved) {
        entries = new ArrayList<>(saved);
        savedIndex = saved.size();
    }

    long lastIndex() {
        return entries.size();
    }

    Position last() {
        return position(lastIndex());
    }

    Entry get(long index) {
        return entries.get((int) index - 1);
    }

    Position position(long index) {
        return new Position(index, termAt(index));
    }

    long termAt(long index) {
        return index == 0 ? 0 : get(index).term();
    }

    boolean contains(Position position) {
        return position.index() <= lastIndex() && termAt(position.index()) == position.term();
    }

    void append(Entry entry) {
        entries.add(entry);
    }

    /** Stores a leader's entries. Only a conflict truncates: a late copy of an old message must not undo newer ones. */
    void merge(long previousIndex, List<Entry> incoming) {
        long index = previousIndex;
        for (Entry entry : incoming) {
            index++;
            if (index <= lastIndex() && termAt(index) != entry.term()) {
                entries.subList((int) index - 1, entries.size()).clear();
                savedIndex = Math.min(savedIndex, index - 1);
            }
            if (index > lastIndex()) {
                append(entry);
            }
        }
    }

    /** Describes what this log has at an index where it differs, so that the leader can skip a whole term (5.3). */
    Position conflictAt(long index) {
        if (index > lastIndex()) {
            return new Position(lastIndex() + 1, 0);
        }
        long first = index;
        while (first > 1 && termAt(first - 1) == termAt(index)) {
            first--;
        }
        return position(first);
    }

    /** The leader's half of {@link #conflictAt}: the next index worth sending to that follower. */
    long retryIndex(long rejectedIndex, Position conflict) {
        if (conflict.term() != 0) {
            for (long index = Math.min(rejectedIndex - 1, lastIndex()); index >= conflict.index(); index--) {
                if (termAt(index) == conflict.term()) {
                    return index + 1;
                }
            }
        }
        return Math.min(conflict.index(), lastIndex() + 1);
    }

    /** As many entries as fit, but at least one if there is one. */
    List<Entry> batch(long firstIndex, int maxBytes) {
        List<Entry> batch = new ArrayList<>();
        int bytes = 0;
        for (long index = firstIndex; index <= lastIndex(); index++) {
            bytes += get(index).bytes();
            if (bytes > maxBytes && !batch.isEmpty()) {
                break;
            }
            batch.add(get(index));
        }
        return batch;
    }

    void save(Storage storage) {
        if (savedIndex < lastIndex()) {
            storage.writeEntries(savedIndex + 1, List.copyOf(entries.subList((int) savedIndex, entries.size())));
            storage.syncEntries();
            savedIndex = lastIndex();
        }
    }
}
