package dev.hustings.sandbox.linux;

import com.sun.jna.Native;

/** Carries a child's output and error streams to the agent. */
public final class Output implements AutoCloseable {
    private static final int FLAGS = Libc.O_RDWR | Libc.O_NOCTTY | Libc.O_CLOEXEC;

    private final int readEnd;
    private final int writeEnd;

    private Output(int readEnd, int writeEnd) {
        this.readEnd = readEnd;
        this.writeEnd = writeEnd;
    }

    public static Output pipe() {
        int[] ends = new int[2];
        Libc.check(Libc.pipe2(ends, Libc.O_CLOEXEC), "make a pipe");
        return new Output(ends[0], ends[1]);
    }

    /** A terminal that changes no byte. Programs write each line to a terminal at once, but save them up for a pipe. */
    public static Output terminal() {
        int master = Libc.check(Libc.open("/dev/ptmx", FLAGS), "open /dev/ptmx");
        byte[] name = new byte[64];
        Libc.check(Libc.unlockpt(master), "unlock a terminal");
        Libc.ptsname_r(master, name, name.length);
        int slave = Libc.check(Libc.open(Native.toString(name), FLAGS), "open a terminal");
        byte[] termios = new byte[128];
        Libc.check(Libc.tcgetattr(slave, termios), "read a terminal's settings");
        Libc.cfmakeraw(termios);
        Libc.check(Libc.tcsetattr(slave, 0, termios), "make a terminal raw");
        return new Output(master, slave);
    }

    int writeEnd() {
        return writeEnd;
    }

    /** Waits for bytes and returns how many came: none once every writer has gone and all that they wrote is read. */
    public int read(byte[] buffer) {
        long count;
        do {
            count = Libc.read(readEnd, buffer, buffer.length);
        } while (Libc.interrupted(count));
        return (int) Math.max(count, 0); // a terminal ends with EIO
    }

    @Override
    public void close() {
        Libc.close(readEnd);
    }
}
