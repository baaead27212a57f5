package dev.hustings.sandbox.linux;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.hustings.sandbox.SandboxException;
import org.jspecify.annotations.Nullable;

/** The C library of 64-bit Linux. Each function is described by its manual page. */
public final class Libc {
    public static final int SIGKILL = 9;
    public static final int SIGTERM = 15;
    public static final int SIGCONT = 18;
    public static final int SIGSTOP = 19;
    public static final long MS_BIND = 0x1000;

    static final int ENOENT = 2;
    static final int EINTR = 4;
    static final int O_RDWR = 2;
    static final int O_NOCTTY = 0x100;
    static final int O_CLOEXEC = 0x80000;

    static {
        Native.register(Libc.class, Platform.C_LIBRARY_NAME);
    }

    private Libc() {}

    /** Returns {@code result} unless it is negative, the sign that the call just made has failed. */
    public static int check(int result, String action) {
        if (result < 0) {
            throw new SandboxException("Cannot " + action + ": " + strerror(Native.getLastError()) + ".");
        }
        return result;
    }

    static boolean interrupted(long result) {
        return result < 0 && Native.getLastError() == EINTR;
    }

    public static native int kill(int pid, int signal);

    public static native int close(int fd);

    public static native int chdir(String path);

    public static native int sethostname(String name, long length);

    public static native int mount(String source, String target, String type, long flags, @Nullable String data);

    public static native int umount2(String target, int flags);

    public static native int pivot_root(String newRoot, String putOld);

    public static native void _exit(int status);

    static native String strerror(int errno);

    static native int access(String path, int mode);

    static native int open(String path, int flags);

    static native long read(int fd, byte[] buffer, long count);

    static native int pipe2(int[] fds, int flags);

    static native int unshare(int flags);

    static native int setns(int fd, int type);

    static native int waitpid(int pid, int[] status, int options);

    static native int unlockpt(int fd);

    static native int ptsname_r(int fd, byte[] name, long length);

    static native int tcgetattr(int fd, byte[] termios);

    static native void cfmakeraw(byte[] termios);

    static native int tcsetattr(int fd, int when, byte[] termios);

    static native int sigfillset(byte[] set);

    static native int posix_spawn(
            int[] pid, String path, Pointer actions, Pointer attributes, Pointer argv, Pointer env);

    static native int posix_spawn_file_actions_init(Pointer actions);

    static native int posix_spawn_file_actions_destroy(Pointer actions);

    static native int posix_spawn_file_actions_addopen(Pointer actions, int fd, String path, int flags, int mode);

    static native int posix_spawn_file_actions_adddup2(Pointer actions, int fd, int newFd);

    static native int posix_spawn_file_actions_addclose(Pointer actions, int fd);

    static native int posix_spawnattr_init(Pointer attributes);

    static native int posix_spawnattr_setflags(Pointer attributes, short flags);

    static native int posix_spawnattr_setsigdefault(Pointer attributes, byte[] set);

    static native int socket(int domain, int type, int protocol);

    static native int setsockopt(int fd, int level, int option, int[] value, int length);

    static native int bind(int fd, byte[] address, int length);

    static native long mmap(long address, long length, int protection, int flags, int fd, long offset);

    static native int poll(long fds, long count, int timeoutMillis);

    static native long sendto(int fd, long buffer, long length, int flags, long address, int addressLength);
}
