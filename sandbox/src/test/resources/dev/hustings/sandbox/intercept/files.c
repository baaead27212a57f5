/* Makes the call that each line of its input names, on the file opened last, and prints its result or -errno. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <unistd.h>

static int fd;
static char *map;
static void ignore(int signal) {}

static long under_signals(int rounds) {
    long failures = 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, 0);
    for (int i = 0; i < rounds; i++) {
        failures += write(fd, "x", 1) != 1;
        failures += pwrite(fd, "y", 1, 0) != 1;
        if (i % 100 == 0) failures += fdatasync(fd) != 0;
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, 0);
    return failures;
}

/* Writes ever larger numbers to a slot of its own and to the end of the file, and tells each once it is synced. */
static void *race(void *slot) {
    int tail = open("f", O_WRONLY | O_APPEND);
    for (long number = 1;; number++) {
        long record = (long)slot << 32 | number;
        if (pwrite(fd, &number, 8, 8 * (long)slot) != 8 || write(tail, &record, 8) != 8 || fdatasync(fd)) abort();
        printf("%ld %ld\n", (long)slot, number);
    }
}

static long run(char *name, char *text, long a) {
    size_t length = strlen(text);
    struct iovec parts[] = {{text, length / 2}, {text + length / 2, length - length / 2}};
#define ON(word, call) if (!strcmp(name, word)) return call
#define OPEN(flags) (fd = open(text, O_RDWR | O_CREAT | flags, 0755))
    ON("open", OPEN(0));
    ON("open-trunc", OPEN(O_TRUNC));
    ON("open-append", OPEN(O_APPEND));
    ON("open-sync", OPEN(O_SYNC));
    ON("open-dsync", OPEN(O_DSYNC));
    ON("openat-trunc", fd = openat(open("..", O_PATH), text, O_RDWR | O_TRUNC));
    ON("open-folder", fd = open(".", O_RDONLY));
    ON("creat", fd = creat(text, 0644));
    ON("close", close(fd));
    ON("seek", lseek(fd, atol(text), SEEK_SET));
    ON("write", write(fd, text, length));
    ON("writev", writev(fd, parts, 2));
    ON("pwrite", pwrite(fd, text, length, a));
    ON("pwritev", pwritev(fd, parts, 2, a));
    ON("pwritev-dsync", pwritev2(fd, parts, 2, a, RWF_DSYNC));
    ON("pwritev-append", pwritev2(fd, parts, 2, 0, RWF_APPEND));
    ON("sendfile", sendfile(fd, open(text, O_RDONLY), 0, 1 << 30));
    ON("copy", copy_file_range(open(text, O_RDONLY), 0, fd, &a, 1 << 30, 0));
    ON("ftruncate", ftruncate(fd, atol(text)));
    ON("truncate", truncate(text, a));
    ON("allocate", fallocate(fd, 0, atol(text), a));
    ON("punch", fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, atol(text), a));
    ON("fsync", fsync(fd));
    ON("fdatasync", fdatasync(fd));
    ON("syncfs", syncfs(open("/proc", O_RDONLY))); /* which has nothing to flush, and so is quick */
    ON("range-start", sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE));
    ON("range-wait", sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER));
    ON("store", (memcpy((map = mmap(0, 4096, PROT_WRITE, MAP_SHARED, fd, 0)) + a, text, length), 0));
    ON("msync", msync(map, 4096, MS_SYNC));
    ON("msync-async", msync(map, 4096, MS_ASYNC));
    ON("io_uring", (syscall(425, 1, (char[120]){0}), 0));
    ON("rename-to-f", rename(text, "f"));
    ON("rename-f-to", rename("f", text));
    ON("unlink", unlink(text));
    ON("signals", under_signals(atol(text)));
    ON("repeat", ({ for (long left = atol(text); left > 0 && write(fd, "x", 1) == 1;) left--; 0; }));
    if (!strcmp(name, "race")) {
        for (long slot = 0; slot < 3; slot++) pthread_create(&(pthread_t){0}, 0, race, (void *)slot);
        pause();
    }
    abort();
}

int main(void) {
    char line[9000], name[32], text[8500];
    setvbuf(stdout, 0, _IOLBF, 0);
    while (fgets(line, sizeof line, stdin)) {
        long a = 0;
        *text = 0;
        sscanf(line, "%s %s %ld", name, text, &a);
        long result = run(name, text, a);
        printf("%ld\n", result < 0 ? -errno : result);
    }
}
