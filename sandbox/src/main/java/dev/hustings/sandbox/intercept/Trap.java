package dev.hustings.sandbox.intercept;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The system calls that stop to wait for the supervisor, with their numbers on x86-64. */
enum Trap {
    /** Every new program makes this call to set up its first thread, before it has any other or reads a clock. */
    ARCH_PRCTL(158),
    WRITE(1),
    PWRITE(18),
    WRITEV(20),
    PWRITEV(296),
    PWRITEV2(328),
    SENDFILE(40),
    SPLICE(275),
    COPY_FILE_RANGE(326),
    OPEN(2, 1, Trap.O_TRUNC),
    OPENAT(257, 2, Trap.O_TRUNC),
    OPENAT2(437),
    CREAT(85),
    TRUNCATE(76),
    FTRUNCATE(77),
    FALLOCATE(285),
    FSYNC(74),
    FDATASYNC(75),
    SYNC_FILE_RANGE(277, 3, Trap.SYNC_FILE_RANGE_WAIT_AFTER),
    MSYNC(26, 2, Trap.MS_SYNC),
    SYNC(162),
    SYNCFS(306),
    IO_SETUP(206),
    IO_URING_SETUP(425);

    static final int O_TRUNC = 0x200;
    private static final int SYNC_FILE_RANGE_WAIT_AFTER = 4;
    private static final int MS_SYNC = 4;
    private static final @Nullable Trap[] BY_NUMBER = new Trap[512];

    static {
        for (Trap trap : values()) {
            BY_NUMBER[trap.number] = trap;
        }
    }

    final int number;
    final int argument;

    /** Unless it is 0, the call stops only if {@link #argument} has this flag. */
    final int flag;

    Trap(int number) {
        this(number, 0, 0);
    }

    Trap(int number, int argument, int flag) {
        this.number = number;
        this.argument = argument;
        this.flag = flag;
    }

    static Trap of(int number) {
        return Objects.requireNonNull(BY_NUMBER[number]);
    }
}
