package dev.hustings.sandbox.intercept;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EtcdPowerLossTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void requireSupport() {
        Program.requireSupport();
    }

    @Test
    void etcdLosesNothingThatItAcknowledged() throws Exception {
        try (Etcd etcd = new Etcd(folder, 3, true)) {
            for (int round = 0; round < 10; round++) {
                etcd.awaitWrites(30);
                etcd.losePower();
            }
            assertThat(etcd.lost()).isEmpty();
            assertThat(etcd.bytesDiscarded).isPositive();
            assertThat(etcd.heard.troubles).isEmpty();
        }
    }

    @Test
    void anEtcdThatNeverSyncsLosesWhatItAcknowledged() throws Exception {
        try (Etcd etcd = new Etcd(folder, 3, true)) {
            // Its first life must sync, or it would not even remember its members.
            etcd.awaitWrites(30);
            etcd.program.add("--unsafe-no-fsync");
            etcd.losePower();
            etcd.awaitWrites(100);
            etcd.losePower();
            assertThat(etcd.lost()).isNotEmpty();
        }
    }
}
