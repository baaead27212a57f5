package dev.hustings.sandbox.intercept;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.hustings.sandbox.SandboxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** System calls on x86-64. Like the kernel, each returns a failure as a negative error number. */
final class Linux {
    static final int ENOENT = 2;
    static final int EINTR = 4;
    static final int EIO = 5;
    static final int EINVAL = 22;
    static final int AT_FDCWD = -100;
    static final int O_NONBLOCK = 0x800;
    static final int O_CLOEXEC = 0x80000;
    static final int PAGE = 4096;

    private static final ThreadLocal<Buffer> SCRATCH = ThreadLocal.withInitial(() -> new Buffer(PAGE));
    private static final ThreadLocal<Buffer> PATH = ThreadLocal.withInitial(() -> new Buffer(2 * PAGE));

    static {
        Native.register(Linux.class, Platform.C_LIBRARY_NAME);
    }

    private Linux() {}

    /** Memory that the kernel can be pointed at. It must be held in a field, or it could be freed during the call. */
    static final class Buffer {
        final ByteBuffer bytes;
        final long address;

        Buffer(int size) {
            bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.LITTLE_ENDIAN);
            address = Pointer.nativeValue(Native.getDirectBufferPointer(bytes));
        }
    }

    private static native long syscall(long number, long a, long b, long c, long d, long e, long f);

    static long call(int number, long a, long b, long c, long d, long e) {
        long result;
        do {
            result = syscall(number, a, b, c, d, e, 0);
            if (result == -1) {
                result = -Native.getLastError();
            }
        } while (result == -EINTR);
        return result;
    }

    /** A page for this thread's next call. */
    static Buffer scratch() {
        return SCRATCH.get();
    }

    /** The address of a path, until this thread asks for another. Each character stands for one byte. */
    static long path(String path) {
        Buffer buffer = PATH.get();
        buffer.bytes.put(0, path.getBytes(StandardCharsets.ISO_8859_1)).put(path.length(), (byte) 0);
        return buffer.address;
    }

    static int open(String path, int flags) {
        return (int) call(2, path(path), flags | O_CLOEXEC, 0, 0, 0);
    }

    static void close(int fd) {
        syscall(3, fd, 0, 0, 0, 0, 0);
    }

    static long ioctl(int fd, long request, long argument) {
        return call(16, fd, request, argument, 0, 0);
    }

    /** A path to what one of this process's descriptors refers to, whatever its name is by now. */
    static String link(int fd) {
        return "/proc/self/fd/" + fd;
    }

    static long check(long result, String what) {
        if (result < 0) {
            throw new SandboxException("Cannot " + what + " (error " + -result + ").");
        }
        return result;
    }
}
