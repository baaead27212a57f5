package dev.hustings.sandbox.intercept;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The system calls that stop to wait for the supervisor, with their numbers on x86-64. */
enum Trap {
    /** Every new program makes this call to set up its first thread, before it has any other or reads a clock. */
    ARCH_PRCTL(158),
    /** FUTEX_WAIT_BITSET with a deadline. The shim marks those that it has converted by misaligning them. */
    FUTEX(202, has(1, 1), has(1, 8), lacks(1, 0x76), has(3, -1), lacks(3, 4)),
    CLOCK_NANOSLEEP(230, has(1, Trap.TIMER_ABSTIME)),
    WRITE(1),
    PWRITE(18),
    WRITEV(20),
    PWRITEV(296),
    PWRITEV2(328),
    SENDFILE(40),
    SPLICE(275),
    COPY_FILE_RANGE(326),
    OPEN(2, has(1, Trap.O_TRUNC)),
    OPENAT(257, has(2, Trap.O_TRUNC)),
    OPENAT2(437),
    CREAT(85),
    TRUNCATE(76),
    FTRUNCATE(77),
    FALLOCATE(285),
    FSYNC(74),
    FDATASYNC(75),
    SYNC_FILE_RANGE(277, has(3, Trap.SYNC_FILE_RANGE_WAIT_AFTER)),
    MSYNC(26, has(2, Trap.MS_SYNC)),
    SYNC(162),
    SYNCFS(306),
    IO_SETUP(206),
    IO_URING_SETUP(425);

    static final int O_TRUNC = 0x200;
    private static final int SYNC_FILE_RANGE_WAIT_AFTER = 4;
    private static final int TIMER_ABSTIME = 1;
    private static final int MS_SYNC = 4;
    private static final @Nullable Trap[] BY_NUMBER = new Trap[512];

    static {
        for (Trap trap : values()) {
            BY_NUMBER[trap.number] = trap;
        }
    }

    /** Holds if an argument has one of the bits, or else if it has none. */
    record Condition(int argument, int bits, boolean has) {}

    final int number;

    /** The call stops only if all of them hold. */
    @SuppressWarnings("ImmutableEnumChecker") // the list is unmodifiable
    final List<Condition> conditions;

    Trap(int number, Condition... conditions) {
        this.number = number;
        this.conditions = List.of(conditions);
    }

    private static Condition has(int argument, int bits) {
        return new Condition(argument, bits, true);
    }

    private static Condition lacks(int argument, int bits) {
        return new Condition(argument, bits, false);
    }

    boolean concernsClock() {
        return this == ARCH_PRCTL || this == FUTEX || this == CLOCK_NANOSLEEP;
    }

    static Trap of(int number) {
        return Objects.requireNonNull(BY_NUMBER[number]);
    }
}
