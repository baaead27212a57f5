package dev.hustings.sandbox.intercept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DiskTest {
    private static List<String> files;
    private Path folder;
    private Path file;
    private Interception node;
    private Program program;

    @BeforeAll
    static void compile(@TempDir Path build) throws Exception {
        Program.requireSupport();
        files = Program.compile("files.c", build);
    }

    @BeforeEach
    void open(@TempDir Path root) throws Exception {
        folder = Files.createDirectory(root.resolve("n1"));
        file = Files.writeString(folder.resolve("f"), "synced");
        Files.writeString(folder.resolve("source"), "NEW");
        node = new Interception(folder, root.resolve("scratch"), false, true);
        start();
    }

    @AfterEach
    void close() throws Exception {
        program.close();
        node.close();
    }

    private void start() throws Exception {
        program = new Program(node, folder, files);
    }

    private void run(String calls) throws Exception {
        for (String call : calls.split("; ", -1)) {
            assertThat(program.numbers(call)[0]).as(call).isNotNegative();
        }
    }

    private void kill() throws Exception {
        program.kill();
        node.stopped();
    }

    private long powerOff() throws Exception {
        kill();
        return node.discardUnsynced();
    }

    private String contents() throws Exception {
        return Files.readString(file).replace('\0', '0');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            open f; write NEW                                               | NEWced     | synced    | 3
            open f; seek 4; writev NEWER                                    | syncNEWER  | synced    | 5
            open f; pwrite NEW 1; pwritev X 8                               | sNEWed00X  | synced    | 4
            open-append f; write NEW; pwrite X 0                            | syncedNEWX | synced    | 4
            open f; pwritev-append NEW                                      | syncedNEW  | synced    | 3
            open f; sendfile source                                         | NEWced     | synced    | 6
            open f; copy source 2                                           | syNEWd     | synced    | 6
            open-trunc f; write X                                           | X          | synced    | 6
            openat-trunc n1/f                                               | ''         | synced    | 6
            creat f                                                         | ''         | synced    | 6
            truncate f 2                                                    | sy         | synced    | 4
            open f; ftruncate 2; ftruncate 4                                | sy00       | synced    | 4
            open f; allocate 0 8                                            | synced00   | synced    | 0
            open f; punch 1 2                                               | s00ced     | synced    | 2
            open f; write NEW; close                                        | NEWced     | synced    | 3
            open f; write NEW; range-start                                  | NEWced     | synced    | 3
            open f; write NEW; store N; msync-async                         | NEWced     | synced    | 3
            open f; write NEW; open source; fsync; open-folder; fsync       | NEWced     | synced    | 3
            open f; write NEW; fsync; write X                               | NEWXed     | NEWced    | 1
            open f; write NEW; fdatasync                                    | NEWced     | NEWced    | 0
            open f; write NEW; open f; fsync                                | NEWced     | NEWced    | 0
            open f; write NEW; syncfs                                       | NEWced     | NEWced    | 0
            open f; write NEW; range-wait                                   | NEWced     | NEWced    | 0
            open-trunc f; write X; fsync                                    | X          | X         | 0
            open f; write A; open-sync f; pwrite B 1                        | ABnced     | ABnced    | 0
            open-dsync f; write NEW                                         | NEWced     | NEWced    | 0
            open f; write A; pwritev-dsync B 6                              | AyncedB    | AyncedB   | 0
            open f; store NEW                                               | NEWced     | NEWced    | 0
            open f; write A; store B 1; msync; pwrite C 2                   | ABCced     | ABnced    | 1
            open f; write A; io_uring; write B                              | ABnced     | ABnced    | 0
            open g; write NEW; rename-to-f g                                | NEW        | ''        | 3
            open g; write NEW; fsync; rename-to-f g                         | NEW        | NEW       | 0
            open g; write NEW; rename-to-f g; fsync                         | NEW        | NEW       | 0
            open f; write A; unlink f; open f; write NEW; fsync             | NEW        | NEW       | 0
            open f; write A; rename-f-to old; open f; write NEW; fsync      | NEW        | NEW       | 1
            open ../outside; write NEW; rename-to-f ../outside              | NEW        | NEW       | 0
            """)
    void aKillKeepsEverythingAndAPowerLossKeepsWhatWasSynced(
            String calls, String afterKill, String afterPowerLoss, long discarded) throws Exception {
        run(calls);
        kill();
        assertThat(contents()).isEqualTo(afterKill);
        assertThat(node.discardUnsynced()).isEqualTo(discarded);
        assertThat(contents()).isEqualTo(afterPowerLoss);
        assertThat(node.discardUnsynced()).isZero();
    }

    @Test
    void whatSurvivedAKillIsLostByALaterPowerLoss() throws Exception {
        run("open f; write A");
        kill();
        start();
        run("open f; pwrite B 1");
        assertThat(powerOff()).isEqualTo(2);
        assertThat(contents()).isEqualTo("synced");
    }

    @ParameterizedTest
    @CsvSource({"cut, open source", "cut, open f; write Z", "Aynced!, open f; write Z"})
    void aChangeFromOutsideBetweenIncarnationsStands(String made, String calls) throws Exception {
        run("open f; write A");
        kill();
        Files.writeString(file, made);
        start();
        run(calls);
        powerOff();
        assertThat(contents()).isEqualTo(made);
    }

    @Test
    void aWipedFileStaysGone() throws Exception {
        run("open f; write A");
        kill();
        Files.delete(file);
        assertThat(node.discardUnsynced()).isZero();
        assertThat(file).doesNotExist();
    }

    @Test
    void aTruncationTooLargeToUndoIsKept() throws Exception {
        run("open f; ftruncate 100000000; fsync; write A; ftruncate 2");
        assertThat(powerOff()).isZero();
        assertThat(contents()).isEqualTo("Ay");
    }

    @Test
    void aScriptThatTheShellWroteRunsAndIsThenLost() throws Exception {
        program.kill();
        program = new Program(
                node, folder, List.of("sh", "-c", "printf '#!/bin/sh\\necho ran' >f; chmod +x f; ./f; cat"));
        assertThat(program.hear()).isEqualTo("ran");
        powerOff();
        assertThat(contents()).isEqualTo("synced");
    }

    @Test
    void randomCallsAlwaysLeaveTheContentsOfTheLastSync() throws Exception {
        Random random = new Random(7);
        for (int round = 0; round < 15; round++) {
            byte[] synced = Files.readAllBytes(file);
            run("open f");
            for (int step = 0; step < 20; step++) {
                String text = String.valueOf((char) ('a' + step)).repeat(1 + random.nextInt(8000));
                int at = random.nextInt(20_000);
                String call = List.of(
                                "write " + text,
                                "pwrite " + text + " " + at,
                                "writev " + text,
                                "seek " + at,
                                "ftruncate " + at,
                                "punch " + at + " " + text.length(),
                                "open-append f",
                                "open-trunc f",
                                "fdatasync")
                        .get(random.nextInt(9));
                run(call);
                synced = call.equals("fdatasync") ? Files.readAllBytes(file) : synced;
            }
            powerOff();
            assertThat(file).as("round " + round).hasBinaryContent(synced);
            start();
        }
    }

    @Test
    void writesThatRaceWithOtherThreadsSyncsAreKeptOnceSynced() throws Exception {
        for (int round = 0; round < 10; round++) {
            Files.write(file, new byte[24]);
            run("open f");
            program.tell("race");
            long[] acknowledged = new long[3];
            int heard = 0;
            for (String line; (line = program.hear()) != null; ) {
                acknowledged[line.charAt(0) - '0'] = Long.parseLong(line.substring(2));
                if (++heard == 10 + round) {
                    powerOff();
                }
            }
            ByteBuffer left = Memory.littleEndian(Files.readAllBytes(file));
            Set<Long> appended = new HashSet<>();
            for (int at = 24; at < left.limit(); at += 8) {
                appended.add(left.getLong(at));
            }
            assertThat(Arrays.stream(acknowledged).sum()).isGreaterThanOrEqualTo(10);
            for (int slot = 0; slot < 3; slot++) {
                assertThat(left.getLong(8 * slot)).isGreaterThanOrEqualTo(acknowledged[slot]);
                for (long number = 1; number <= acknowledged[slot]; number++) {
                    assertThat(appended).contains((long) slot << 32 | number);
                }
            }
            start();
        }
    }

    @Test
    void aFailedSyncSyncsNothing() throws Exception {
        node.setSync(0, true);
        run("open ../outside; fsync; open f; write NEW; store N");
        for (String call : List.of("fsync", "fdatasync", "msync", "pwritev-dsync X 0")) {
            assertThat(program.ask(call)).as(call).isEqualTo("-5");
        }
        assertThat(node.setSync(0, false)).isEqualTo(4);
        powerOff();
        assertThat(contents()).isEqualTo("synced");
    }

    @Test
    void aSlowSyncTakesThatMuchLongerAndThenCounts() throws Exception {
        node.setSync(Duration.ofMillis(150).toNanos(), false);
        long start = System.nanoTime();
        run("open f; write NEW; fsync");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(150));
        powerOff();
        assertThat(contents()).isEqualTo("NEWced");
    }

    private void startEndlessSync() throws Exception {
        long hour = Duration.ofHours(1).toNanos();
        node.setSync(hour, false);
        run("open f; write NEW");
        program.tell("fsync");
        await().pollInterval(Duration.ofMillis(5)).until(() -> node.setSync(hour, false) > 0);
    }

    @Test
    void aPowerLossDuringASlowSyncLosesItsData() throws Exception {
        startEndlessSync();
        assertThat(powerOff()).isEqualTo(3);
        assertThat(contents()).isEqualTo("synced");
    }

    @Test
    void healingEndsASlowSyncAndAPauseDuringItIsHarmless() throws Exception {
        startEndlessSync();
        program.signal("STOP");
        node.setSync(0, false);
        program.signal("CONT");
        assertThat(program.hear()).isEqualTo("0");
        powerOff();
        assertThat(contents()).isEqualTo("NEWced");
    }

    @Test
    void neitherSignalsNorPausesMakeACallFail() throws Exception {
        run("open-trunc f");
        program.tell("signals 3000");
        for (int i = 0; i < 5; i++) {
            program.signal("STOP");
            program.signal("CONT");
        }
        assertThat(program.hear()).isEqualTo("0");
        assertThat(file).hasSize(3000);
    }
}
