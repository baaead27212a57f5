package dev.hustings.node.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.hustings.node.raft.Ballot;
import dev.hustings.node.raft.Entry;
import dev.hustings.node.raft.Request;
import dev.hustings.node.raft.Storage.Saved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskStorageTest {
    private static final Entry A = new Entry(1, new Request.Put("k", "a"));
    private static final Entry B = new Entry(1, new Request.Put("k", "b"));
    private static final Entry C = new Entry(2, new Request.Put("k", "c"));

    @TempDir
    Path folder;

    /** Returns the whole file. */
    private byte[] write(long firstIndex, Entry... entries) throws IOException {
        try (DiskStorage storage = DiskStorage.open(folder)) {
            storage.writeEntries(firstIndex, List.of(entries));
        }
        return Files.readAllBytes(log());
    }

    private Path log() {
        return folder.resolve("entries.wal");
    }

    private Saved reopen() throws IOException {
        try (DiskStorage storage = DiskStorage.open(folder)) {
            return storage.load();
        }
    }

    @Test
    void keepsTheLastBallotAndTheLogAsLastReplaced() throws IOException {
        folder = folder.resolve("not/yet/there");
        assertThat(reopen()).isEqualTo(new Saved(Ballot.FIRST, List.of()));
        write(1, A, B, B);
        write(2, C);
        for (Ballot ballot : List.of(new Ballot(1, "n1"), new Ballot(2, null))) {
            try (DiskStorage storage = DiskStorage.open(folder)) {
                storage.writeBallot(ballot);
            }
            assertThat(reopen()).isEqualTo(new Saved(ballot, List.of(A, C)));
        }
    }

    @Test
    void survivesATailThatIsCutOrZeroedAtAnyByte() throws IOException {
        int first = write(1, A).length;
        byte[] whole = write(2, B);
        for (int kept = first; kept < whole.length; kept++) {
            byte[] cut = Arrays.copyOf(whole, kept);
            for (byte[] torn : List.of(cut, Arrays.copyOf(cut, 512))) {
                Files.write(log(), torn);
                write(2, C);
                assertThat(reopen().entries()).containsExactly(A, C);
            }
        }
    }

    @Test
    void refusesDamageAtAnyByteBeforeTheLastRecordAndLeavesTheFileAlone() throws IOException {
        int first = write(1, A).length;
        byte[] whole = write(2, B);
        for (int at = 0; at < first; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= (byte) (1 << (at % 8));
            Files.write(log(), damaged);
            assertThatIOException().isThrownBy(this::reopen).withMessageContaining("entries.wal is corrupt");
            assertThat(log()).hasBinaryContent(damaged);
        }
    }

    @Test
    void aRecordInsideATornValueIsNotTakenForCorruption() throws IOException {
        String record = new String(write(1, A), ISO_8859_1);
        byte[] whole = write(2, new Entry(1, new Request.Put("k", record + "more")));
        Files.write(log(), Arrays.copyOf(whole, whole.length - 1));
        assertThat(reopen().entries()).containsExactly(A);
    }
}
