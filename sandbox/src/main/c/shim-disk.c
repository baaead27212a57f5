/*
 * A signal can interrupt a trapped call while it waits for the supervisor. No real disk fails that way, so programs do
 * not expect it. These functions make the call again.
 */
#include "shim.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#define AGAIN(name, condition, ...)                          \
    ({                                                       \
        long result;                                         \
        do result = NEXT(name)(__VA_ARGS__);                 \
        while (result < 0 && errno == EINTR && (condition)); \
        result;                                              \
    })

static int never_blocks(int fd) {
    struct stat file;
    return !kernel(SYS_fstat, fd, (long)&file, 0, 0, 0, 0) &&
           (S_ISREG(file.st_mode) || kernel(SYS_fcntl, fd, F_GETFL, 0, 0, 0, 0) & O_NONBLOCK);
}

/* Sending is not trapped, so it spares a socket the trip to the supervisor. */
ssize_t write(int fd, const void *bytes, size_t count) {
    int saved = errno;
    ssize_t sent = send(fd, bytes, count, 0);
    if (sent >= 0 || errno != ENOTSOCK) return sent;
    errno = saved;
    return AGAIN(write, never_blocks(fd), fd, bytes, count);
}

ssize_t writev(int fd, const struct iovec *parts, int count) { return AGAIN(writev, never_blocks(fd), fd, parts, count); }
ssize_t pwrite(int fd, const void *bytes, size_t count, off_t at) { return AGAIN(pwrite, 1, fd, bytes, count, at); }
ssize_t pwritev(int fd, const struct iovec *parts, int count, off_t at) { return AGAIN(pwritev, 1, fd, parts, count, at); }
int ftruncate(int fd, off_t size) { return AGAIN(ftruncate, 1, fd, size); }
int fsync(int fd) { return AGAIN(fsync, 1, fd); }
int fdatasync(int fd) { return AGAIN(fdatasync, 1, fd); }
int msync(void *address, size_t length, int flags) { return AGAIN(msync, 1, address, length, flags); }

ssize_t pwrite64(int, const void *, size_t, off_t) __attribute__((alias("pwrite")));
ssize_t pwritev64(int, const struct iovec *, int, off_t) __attribute__((alias("pwritev")));
int ftruncate64(int, off_t) __attribute__((alias("ftruncate")));
