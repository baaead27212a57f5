package dev.hustings.sandbox.intercept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hustings.sandbox.intercept.Program.Reading;
import dev.hustings.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A wait that ignored the node's clock would last for minutes, so the timeout is what catches it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClockTest {
    private static final long HOUR = Duration.ofHours(1).toNanos();
    private static final String PYTHON = """
            import sys, time, threading
            def timed(name, wait):
                start = time.monotonic()
                wait()
                return '%s=%d' % (name, (time.monotonic() - start) * 1000)
            for line in sys.stdin:
                if line.startswith('wait'):
                    s = int(line.split()[1]) / 1000
                    print('waiting')
                    print(timed('sleep', lambda: time.sleep(s)), timed('event', lambda: threading.Event().wait(s)))
                else:
                    print(time.time_ns(), time.monotonic_ns())
            """;

    @TempDir
    static Path folder;

    private static List<String> c;
    private final List<Program> programs = new ArrayList<>();
    private Interception node;

    @BeforeAll
    static void compile() throws Exception {
        Program.requireSupport();
        c = Program.compile("clocks.c", folder);
    }

    @BeforeEach
    void open(@TempDir Path scratch) {
        node = new Interception(folder, scratch, true, true);
    }

    @AfterEach
    void close() throws Exception {
        for (Program program : programs) {
            program.close();
        }
        node.close();
    }

    private Program start(String kind) throws Exception {
        return start(
                switch (kind) {
                    case "c" -> c;
                    case "static" -> Program.compile("clocks.c", folder, "-static");
                    case "go" -> Program.compile("clocks.go", folder);
                    case "python" -> List.of(Needs.program("python3").toString(), "-uc", PYTHON);
                    default -> Program.javaClocks(System.getProperty("java.home"));
                });
    }

    private Program start(List<String> words) throws Exception {
        Program program = new Program(node, folder, words);
        programs.add(program);
        program.read();
        return program;
    }

    private void set(long offset, double rate) {
        node.setClock(offset, rate, List.of());
    }

    private static void assertWallIsAhead(Program program, long nanos) throws Exception {
        long before = System.currentTimeMillis();
        long wall = program.read().wall() - nanos;
        assertThat(wall / 1_000_000).isBetween(before - 50, System.currentTimeMillis() + 50);
    }

    private static void assertRate(Reading first, Reading second, double rate) {
        assertThat((double) (second.monotonic() - first.monotonic()))
                .isBetween(rate * (second.before() - first.after()), rate * (second.after() - first.before()));
    }

    private static void assertWaited(Program program, long millis) throws Exception {
        assertThat(program.hear().trim().split(" ", -1))
                .hasSizeGreaterThan(1)
                .allSatisfy(wait -> assertThat(Long.parseLong(wait.substring(wait.indexOf('=') + 1)))
                        .as(wait)
                        .isGreaterThanOrEqualTo(millis - 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "static", "java", "python"})
    void jumpsMoveTheWallClockAndDriftMovesBoth(String kind) throws Exception {
        Program program = start(kind);
        assertWallIsAhead(program, 0);
        Reading first = program.read();
        int pid = (int) program.process.pid();
        int stranger = (int) ProcessHandle.current().pid();
        assertThat(node.setClock(-HOUR, 1, List.of(pid, stranger))).isEqualTo(1);
        assertWallIsAhead(program, -HOUR);
        assertRate(first, program.read(), 1);
        for (double rate : new double[] {0.25, 4}) {
            set(-HOUR, rate);
            first = program.read();
            Thread.sleep(40);
            Reading second = program.read();
            assertRate(first, second, rate);
            assertThat((double) (second.wall() - first.wall()))
                    .isBetween(
                            rate * (second.before() - first.after()) - 1e6,
                            rate * (second.after() - first.before()) + 1e6);
        }
    }

    @Test
    @Tag("slow")
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Go may first have to build its library
    void goIsSkewedToo() throws Exception {
        jumpsMoveTheWallClockAndDriftMovesBoth("go");
    }

    @Test
    void everyWayToAskTheTimeAgreesAndCpuTimeIsLeftAlone() throws Exception {
        Program program = start("c");
        set(24 * HOUR, 1);
        long[] seconds = program.numbers("others");
        for (int i = 0; i < 3; i++) {
            assertThat(seconds[i]).isCloseTo(System.currentTimeMillis() / 1000 + 86_400, within(60L));
        }
        assertThat(seconds[3]).isZero();
    }

    @Test
    void aSkewHoldsAcrossWrappersChildrenAndRestarts() throws Exception {
        set(HOUR, 1);
        Program program = start(List.of("sh", "-c", "env -i sh -c 'LD_PRELOAD= exec " + c.get(0) + "'; true"));
        assertWallIsAhead(program, HOUR);
        assertThat(program.ask("wait 20")).isEqualTo("waiting");
        assertWaited(program, 20);
        assertThat(program.ask("fork")).isEqualTo("child");
        set(-HOUR, 1);
        assertWallIsAhead(program, -HOUR);
        program.kill();
        assertWallIsAhead(start("c"), -HOUR);
    }

    @Test
    void anotherNodeKeepsItsOwnTime(@TempDir Path scratch) throws Exception {
        try (Interception other = new Interception(folder, scratch, true, false);
                Program bystander = new Program(other, folder, c)) {
            set(HOUR, 1);
            assertWallIsAhead(start("c"), HOUR);
            assertWallIsAhead(bystander, 0);
        }
    }

    @Test
    void aChangeOfRateIsNoStep() throws Exception {
        Program program = start("c");
        set(0, 4);
        Thread.sleep(100);
        Reading first = program.read();
        set(0, 0.5);
        Reading second = program.read();
        assertThat(second.monotonic() - first.monotonic()).isBetween(0L, 4 * (second.after() - first.before()));
    }

    @Test
    void theMonotonicClockNeverGoesBackWhileItIsBeingChanged() throws Exception {
        Program program = start("c");
        program.ask("watch");
        Random random = new Random(1);
        long[] counts;
        do {
            for (int i = 0; i < 2000; i++) {
                set(random.nextInt() * 1000L, random.nextBoolean() ? 0.001 : 1000);
                LockSupport.parkNanos(1); // waking up interrupts a reader somewhere
            }
            counts = program.numbers("count");
        } while (counts[0] < 1_000_000);
        assertThat(counts[1]).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"c", "java", "python"})
    void timersFollowTheRateAndThenTheOffsetThatRemains(String kind) throws Exception {
        assertTimersFollow(start(kind));
    }

    @Test
    @Tag("slow")
    void timersFollowOnEveryOtherJdk() throws Exception {
        String homes = System.getProperty("hustings.otherJdks", "");
        Needs.that(!homes.isEmpty(), "hustings.otherJdks names no JDK");
        for (String home : homes.split(":", -1)) {
            assertTimersFollow(start(Program.javaClocks(home)));
        }
    }

    private void assertTimersFollow(Program program) throws Exception {
        // Behind the machine, a deadline that is not converted has passed already.
        set(-HOUR, 0.001);
        Thread.sleep(100);
        set(-HOUR, 0.5);
        program.ask("wait 30");
        assertWaited(program, 30);
        set(HOUR, 1000);
        program.ask("wait 200000");
        assertWaited(program, 200_000);
        // Ahead of it, such a deadline is minutes away.
        set(HOUR, 1);
        program.ask("wait 30");
        assertWaited(program, 30);
    }

    @Test
    void aProgramWithoutTheShimKeepsItsDeadlinesToo() throws Exception {
        Program program = start("static");
        set(0, 1000);
        Thread.sleep(200);
        for (long offset : new long[] {-HOUR, HOUR}) {
            set(offset, 1);
            program.ask("wait-deadlines 30");
            assertWaited(program, 30);
        }
        assertThat(program.ask("relay 10")).isEqualTo("10");
    }

    @Test
    void aSignalBetweenTwoSlicesOfAWaitIsNotLost() throws Exception {
        assertThat(start("c").ask("relay 20")).isEqualTo("20");
    }

    @Test
    void waitsFollowAChangeThatComesDuringThem() throws Exception {
        Program program = start("c");
        program.ask("wait-sliced 200000");
        Thread.sleep(20);
        set(0, 1000);
        assertWaited(program, 200_000);
        set(0, 0.001);
        program.ask("wait-sliced 200");
        Thread.sleep(20);
        set(0, 1);
        assertWaited(program, 200);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, Double.NaN, 1e9})
    void anImpossibleRateIsRefused(double rate) {
        assertThatThrownBy(() -> set(0, rate)).hasMessageContaining("from 0.001 to 1000");
    }

    @Test
    void aNodeWithoutFaultsIsLeftAlone(@TempDir Path scratch) throws Exception {
        try (Interception plain = new Interception(folder, scratch, false, false);
                Program program = new Program(plain, folder, c)) {
            program.read();
            assertThat(Files.readString(Path.of("/proc/" + program.process.pid() + "/maps")))
                    .doesNotContain("shim.so");
            assertThatThrownBy(() -> plain.setClock(1, 1, List.of())).hasMessageContaining("not turned on");
        }
    }
}
