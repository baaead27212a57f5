/*
 * Copied into the spare end of each process's vDSO, whose clock functions then jump here. It skews what the kernel's
 * own function returns by the node's clock page, which all of the node's processes map and Clock.java writes.
 */
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>

#include "clocks.h"

struct page {
    uint64_t version; /* 0 until the first skew, and odd while the rest is being written */
    int64_t real;     /* the machine's monotonic clock when the rate last changed */
    int64_t skewed;   /* the node's at that moment */
    int64_t rate;
    int64_t ahead[12]; /* of the node's monotonic clock, by clock id */
};

#pragma GCC visibility push(hidden)
extern const volatile struct page *const volatile kept_page;
extern const volatile char page_is_kept;
int real_clock_gettime(clockid_t id, struct timespec *time);

/* Vdso.java knows this layout. It replaces the system call with a way into the kernel's function where it can. */
__asm__(".pushsection .header, \"ax\"\n"
        "header: .long stub_clock_gettime - header, stub_gettimeofday - header, stub_time - header\n"
        "page_is_kept: .long 0\n"
        "kept_page: .quad 0\n"
        "real_clock_gettime: mov $228, %eax; syscall; ret\n"
        ".org 48\n"
        ".popsection");

static long ask(long request, long argument) {
    long answer;
    do answer = kernel(SYS_arch_prctl, request, argument, 0, 0, 0, 0);
    while (answer == -EINTR);
    return answer;
}

/* Mapped at the first reading, so that the many programs that never ask the time pay nothing. */
static const volatile struct page *page(void) {
    if (page_is_kept) return kept_page;
    long fd = ask(OPEN_PAGE, 0);
    if (fd < 0) return 0;
    long address = kernel(SYS_mmap, 0, sizeof(struct page), PROT_READ, MAP_SHARED, fd, 0);
    kernel(SYS_close, fd, 0, 0, 0, 0, 0);
    if (address < 0) return 0;
    ask(KEEP_PAGE, address);
    return (struct page *)address;
}

int stub_clock_gettime(clockid_t id, struct timespec *time) {
    if (is_skewed(id ^ REAL_CLOCK)) return real_clock_gettime(id ^ REAL_CLOCK, time);
    const volatile struct page *clock = is_skewed(id) || id == RATE_CLOCK ? page() : 0;
    if (!clock) return real_clock_gettime(id, time);
    if (id == RATE_CLOCK) {
        *time = (struct timespec){clock->rate, clock->version != 0};
        return 0;
    }
    /* The machine's clock is read between two looks at the version, or an old rate could meet a new time. */
    for (;; kernel(SYS_sched_yield, 0, 0, 0, 0, 0, 0)) {
        uint64_t version = clock->version;
        int result = real_clock_gettime(version ? CLOCK_MONOTONIC : id, time);
        if (version) {
            int64_t passed = time->tv_sec * SECOND + time->tv_nsec - clock->real;
            int64_t now = clock->skewed + (int64_t)((__int128)passed * clock->rate >> 32) + clock->ahead[id];
            if (now < 0) now = 0;
            /* Optimising for size would use a division, which is slower than all the rest. */
            int64_t seconds = (unsigned __int128)(now >> 9) * 0x44b82fa09b5a53 >> 75;
            *time = (struct timespec){seconds, now - seconds * SECOND};
        }
        __asm__ volatile("lfence" ::: "memory");
        if (version % 2 == 0 && version == clock->version) return result;
    }
}

int stub_gettimeofday(struct timeval *time, void *zone) {
    struct timespec now;
    stub_clock_gettime(CLOCK_REALTIME, &now);
    if (time) *time = (struct timeval){now.tv_sec, (uint32_t)now.tv_nsec / 1000};
    return zone ? kernel(SYS_gettimeofday, 0, (long)zone, 0, 0, 0, 0) : 0;
}

time_t stub_time(time_t *time) {
    struct timespec now;
    stub_clock_gettime(CLOCK_REALTIME_COARSE, &now);
    if (time) *time = now.tv_sec;
    return now.tv_sec;
}
