package dev.hustings.sandbox.intercept;

import java.nio.ByteBuffer;
import java.util.Set;

/** The seccomp filter that hands a thread's trapped calls, and those of all that it starts, to a listener. */
final class Filter {
    private static final int LOAD = 0x20;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_ANY_BIT = 0x45;
    private static final int RETURN = 0x06;
    private static final int ALLOW = 0x7fff0000;
    private static final int NOTIFY = 0x7fc00000;
    private static final int X86_64 = 0xc000003e;

    private static final int PRCTL = 157;
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final int SECCOMP = 317;
    private static final int SET_MODE_FILTER = 1;
    private static final int SPEC_ALLOW = 4;
    private static final int NEW_LISTENER = 8;
    private static final int WAIT_KILLABLE_RECV = 32;

    private Filter() {}

    /** Puts the filter on the calling thread for good, and returns its listener. */
    static int install(Set<Trap> traps) {
        Linux.Buffer buffer = Linux.scratch();
        ByteBuffer code = buffer.bytes.position(16);
        add(code, LOAD, 0, 0, 4);
        add(code, IF_EQUAL, 1, 0, X86_64);
        add(code, RETURN, 0, 0, ALLOW);
        add(code, LOAD, 0, 0, 0);
        for (Trap trap : traps) {
            add(code, IF_EQUAL, 0, 3 * trap.conditions.size() + 1, trap.number);
            for (Trap.Condition condition : trap.conditions) {
                add(code, LOAD, 0, 0, 16 + 8 * condition.argument());
                add(code, IF_ANY_BIT, condition.has() ? 1 : 0, condition.has() ? 0 : 1, condition.bits());
                add(code, RETURN, 0, 0, ALLOW);
            }
            add(code, RETURN, 0, 0, NOTIFY);
        }
        add(code, RETURN, 0, 0, ALLOW);
        code.putLong(0, (code.position() - 16) / 8).putLong(8, buffer.address + 16);

        Linux.check(Linux.call(PRCTL, PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
        int flags = NEW_LISTENER | SPEC_ALLOW;
        // From Linux 5.19, a signal need not interrupt a call that the supervisor has begun to handle.
        long listener = Linux.call(SECCOMP, SET_MODE_FILTER, flags | WAIT_KILLABLE_RECV, buffer.address, 0, 0);
        if (listener == -Linux.EINVAL) {
            listener = Linux.call(SECCOMP, SET_MODE_FILTER, flags, buffer.address, 0, 0);
        }
        return (int) Linux.check(listener, "install a seccomp filter with a listener");
    }

    private static void add(ByteBuffer code, int operation, int skipIfTrue, int skipIfFalse, int operand) {
        code.putShort((short) operation)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt(operand);
    }
}
