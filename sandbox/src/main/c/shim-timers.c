/*
 * The kernel times a wait by the machine's clock. These functions wait in slices until the node's clock reaches the
 * deadline, so that a wait follows the rate and the offset even when they change during it.
 */
#include "shim.h"

#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define MILLI 1000000L
#define SLICE (50 * MILLI)
#define COND(name) VERSIONED(name, "GLIBC_2.3.2")

typedef struct timespec spec;
typedef __int128 nanos; /* "for ever" is often the largest time_t */

static nanos from(const spec *time) { return (nanos)time->tv_sec * SECOND + time->tv_nsec; }
static spec to(nanos time) {
    int64_t bounded = time < 0 ? 0 : time > INT64_MAX ? INT64_MAX : time;
    return (spec){bounded / SECOND, bounded % SECOND};
}

static spec reading(clockid_t clock) {
    spec time = {0, 0};
    int saved = errno;
    clock_gettime(clock, &time);
    errno = saved;
    return time;
}

static nanos now(clockid_t clock) {
    spec time = reading(clock);
    return from(&time);
}

/* Whether this wait is ours to time. The kernel gets the rest as they are, to refuse or to answer at once. */
static int timed(clockid_t clock, const spec *time) {
    static int stub; /* 1 if the process has one, -1 if not */
    if (!time || time->tv_sec < 0 || (unsigned long)time->tv_nsec >= SECOND || !from(time)) return 0;
    if (!stub) stub = reading(RATE_CLOCK).tv_sec ? 1 : -1;
    return stub > 0 && is_skewed(clock);
}

/* How long the machine takes, at most `limit`, to move the node's clock on by `span`. */
static int64_t real_span(nanos span, int64_t limit) {
    if (span <= 0) return 0;
    double real = (double)(span > INT64_MAX ? INT64_MAX : (int64_t)span) * UNIT_RATE / reading(RATE_CLOCK).tv_sec;
    return real < limit ? (int64_t)real + 1 : limit;
}

/* The seccomp filter traps absolute deadlines, unless their address is misaligned like this. */
static const spec *marked(spec time, char *room) { return __builtin_memcpy(room + 4, &time, sizeof time); }

/* Evaluates `call`, which waits for `slice` nanoseconds, while its `result` has `timed_out` before the deadline. */
#define UNTIL(clock, deadline, call, timed_out)                   \
    ({                                                            \
        nanos end = (deadline), left = end - now(clock);          \
        long result;                                              \
        do {                                                      \
            int64_t slice = real_span(left, SLICE);               \
            result = (call);                                      \
        } while ((timed_out) && (left = end - now(clock)) > 0);   \
        result;                                                   \
    })
#define FOR(span, call, timed_out) UNTIL(CLOCK_MONOTONIC, now(CLOCK_MONOTONIC) + from(span), call, timed_out)
#define SLICE_SPAN ((spec[]){to(slice)})
#define SLICE_END(clock) marked(to(now(REAL_CLOCK + (clock)) + slice), (char *)(long[3]){0})
#define SLICE_MILLIS ((slice + MILLI - 1) / MILLI)

/* Sleeps. */

int clock_nanosleep(clockid_t clock, int flags, const spec *time, spec *remaining) {
    if (!timed(clock, time)) return NEXT(clock_nanosleep)(clock, flags, time, remaining);
    int absolute = flags & TIMER_ABSTIME;
    if (!absolute) clock = CLOCK_MONOTONIC;
    nanos deadline = from(time) + (absolute ? 0 : now(clock));
    int error = UNTIL(clock, deadline, NEXT(clock_nanosleep)(CLOCK_MONOTONIC, 0, SLICE_SPAN, 0), !result);
    if (error && remaining && !absolute) *remaining = to(deadline - now(clock));
    return error;
}

int nanosleep(const spec *span, spec *remaining) {
    return with_errno(-clock_nanosleep(CLOCK_MONOTONIC, 0, span, remaining));
}

int usleep(useconds_t micros) { return nanosleep((spec[]){to(micros * 1000L)}, 0); }

unsigned sleep(unsigned seconds) {
    spec span = {seconds, 0};
    return nanosleep(&span, &span) ? span.tv_sec : 0;
}

/* Waits for descriptors. */

#define WAIT_MILLIS(name, parameters, ...)                                       \
    int name parameters {                                                        \
        spec span = to(millis * MILLI);                                          \
        if (!timed(CLOCK_MONOTONIC, &span)) return NEXT(name)(__VA_ARGS__);      \
        return FOR(&span, (millis = SLICE_MILLIS, NEXT(name)(__VA_ARGS__)), !result); \
    }
#define WAIT_SPAN(name, parameters, ...)                                         \
    int name parameters {                                                        \
        if (!timed(CLOCK_MONOTONIC, span)) return NEXT(name)(__VA_ARGS__);       \
        return FOR(span, (span = SLICE_SPAN, NEXT(name)(__VA_ARGS__)), !result); \
    }
WAIT_MILLIS(poll, (struct pollfd *fds, nfds_t count, int millis), fds, count, millis)
WAIT_MILLIS(__poll_chk, (struct pollfd *fds, nfds_t count, int millis, size_t size), fds, count, millis, size)
WAIT_MILLIS(epoll_wait, (int fd, struct epoll_event *events, int count, int millis), fd, events, count, millis)
WAIT_MILLIS(epoll_pwait, (int fd, struct epoll_event *events, int count, int millis, const sigset_t *mask),
            fd, events, count, millis, mask)
WAIT_SPAN(ppoll, (struct pollfd *fds, nfds_t count, const spec *span, const sigset_t *mask), fds, count, span, mask)

/* Callers probe for this one, so it must answer even where libc lacks it. */
int epoll_pwait2(int fd, struct epoll_event *events, int count, const spec *span, const sigset_t *mask) {
#define PWAIT2(span) with_errno(kernel(441, fd, (long)events, count, (long)(span), (long)mask, 8))
    return timed(CLOCK_MONOTONIC, span) ? FOR(span, PWAIT2(SLICE_SPAN), !result) : PWAIT2(span);
}

int pselect(int count, fd_set *in, fd_set *out, fd_set *odd, const spec *span, const sigset_t *mask) {
    if (count < 0 || count > FD_SETSIZE || !timed(CLOCK_MONOTONIC, span)) {
        return NEXT(pselect)(count, in, out, odd, span, mask);
    }
    fd_set *sets[] = {in, out, odd}, asked[3];
    size_t size = (count + 63) / 64 * 8;
    for (int i = 0; i < 3; i++)
        if (sets[i]) memcpy(&asked[i], sets[i], size);
    return FOR(span, ({
                   for (int i = 0; i < 3; i++) /* a timeout empties the sets */
                       if (sets[i]) memcpy(sets[i], &asked[i], size);
                   NEXT(pselect)(count, in, out, odd, SLICE_SPAN, mask);
               }), !result);
}

int select(int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *timeout) {
    spec span = timeout ? (spec){timeout->tv_sec + timeout->tv_usec / MILLI, timeout->tv_usec % MILLI * 1000} : to(0);
    if (!timed(CLOCK_MONOTONIC, &span)) return NEXT(select)(count, in, out, odd, timeout);
    nanos deadline = now(CLOCK_MONOTONIC) + from(&span);
    int ready = pselect(count, in, out, odd, &span, 0);
    span = to(deadline - now(CLOCK_MONOTONIC));
    *timeout = (struct timeval){span.tv_sec, span.tv_nsec / 1000};
    return ready;
}

/* Locks, semaphores and threads. */

#define WAIT_UNTIL(name, clock, timed_out, parameters, ...)                                           \
    int name parameters {                                                                             \
        if (!timed(clock, time)) return NEXT(name)(__VA_ARGS__, time);                                \
        return UNTIL(clock, from(time), NEXT(name)(__VA_ARGS__, SLICE_END(clock)), timed_out);        \
    }
#define LOCK(timed_name, clock_name, type, timed_out)                                  \
    WAIT_UNTIL(timed_name, CLOCK_REALTIME, timed_out, (type *it, const spec *time), it) \
    WAIT_UNTIL(clock_name, clock, timed_out, (type *it, clockid_t clock, const spec *time), it, clock)
#pragma GCC diagnostic ignored "-Wnonnull-compare"
LOCK(sem_timedwait, sem_clockwait, sem_t, result && errno == ETIMEDOUT)
LOCK(pthread_mutex_timedlock, pthread_mutex_clocklock, pthread_mutex_t, result == ETIMEDOUT)
LOCK(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, pthread_rwlock_t, result == ETIMEDOUT)
LOCK(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, pthread_rwlock_t, result == ETIMEDOUT)
WAIT_UNTIL(pthread_timedjoin_np, CLOCK_REALTIME, result == ETIMEDOUT, (pthread_t it, void **value, const spec *time),
           it, value)

/* Rust, libstdc++ and Abseil wait on futexes through this function. */
long syscall(long number, ...) {
    long a[6];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < 6; i++) a[i] = va_arg(list, long);
    va_end(list);
#define CALL(fourth) kernel(number, a[0], a[1], a[2], (long)(fourth), a[4], a[5])
    const spec *time = (spec *)a[3];
    int operation = number == SYS_futex ? (int)a[1] & FUTEX_CMD_MASK : -1;
    clockid_t clock = a[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    if (operation == FUTEX_WAIT && timed(clock, time)) {
        return with_errno(FOR(time, CALL(SLICE_SPAN), result == -ETIMEDOUT));
    }
    if (operation == FUTEX_WAIT_BITSET && timed(clock, time)) {
        return with_errno(UNTIL(clock, from(time), CALL(SLICE_END(clock)), result == -ETIMEDOUT));
    }
    return with_errno(CALL(time));
}

/*
 * Condition variables. A signal between two slices finds no waiter, so signals are counted, and a waiter that sees the
 * count move returns as if woken. Variables that share a counter only cause spurious wake-ups, which POSIX allows.
 */

static unsigned *signals(pthread_cond_t *cond) {
    static unsigned counters[4096];
    return &counters[(uintptr_t)cond * 0x9e3779b97f4a7c15 >> 52];
}

int pthread_cond_signal(pthread_cond_t *cond) {
    __atomic_add_fetch(signals(cond), 1, __ATOMIC_SEQ_CST);
    return COND(pthread_cond_signal)(cond);
}

int pthread_cond_broadcast(pthread_cond_t *cond) {
    __atomic_add_fetch(signals(cond), 1, __ATOMIC_SEQ_CST);
    return COND(pthread_cond_broadcast)(cond);
}

/* No function tells a variable's attributes, and its layout varies, so a sample shows which bits hold each. */
static int has_attribute(pthread_cond_t *cond, int (*set)(pthread_condattr_t *, int), int value) {
    pthread_condattr_t attributes = {0};
    pthread_cond_t sample = PTHREAD_COND_INITIALIZER;
    set(&attributes, value);
    COND(pthread_cond_init)(&sample, &attributes);
    for (size_t i = 0; i < sizeof sample; i++)
        if (((char *)&sample)[i] & ((char *)cond)[i]) return 1;
    return 0;
}

/* Signals from other processes are not counted, so a shared variable wakes after every slice. */
#define COND_UNTIL(cond, clock, time, call)                                                                  \
    ({                                                                                                       \
        unsigned seen = __atomic_load_n(signals(cond), __ATOMIC_SEQ_CST);                                    \
        int shared = has_attribute(cond, NEXT(pthread_condattr_setpshared), PTHREAD_PROCESS_SHARED);         \
        int error = UNTIL(clock, from(time), call,                                                           \
                          result == ETIMEDOUT && !shared && seen == __atomic_load_n(signals(cond), __ATOMIC_SEQ_CST)); \
        error == ETIMEDOUT && now(clock) < from(time) ? 0 : error;                                           \
    })

int pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex, const spec *time) {
    if (!timed(CLOCK_REALTIME, time)) return COND(pthread_cond_timedwait)(cond, mutex, time);
    int monotonic = has_attribute(cond, NEXT(pthread_condattr_setclock), CLOCK_MONOTONIC);
    clockid_t clock = monotonic ? CLOCK_MONOTONIC : CLOCK_REALTIME;
    return COND_UNTIL(cond, clock, time, COND(pthread_cond_timedwait)(cond, mutex, SLICE_END(clock)));
}

int pthread_cond_clockwait(pthread_cond_t *cond, pthread_mutex_t *mutex, clockid_t clock, const spec *time) {
    if (!timed(clock, time)) return NEXT(pthread_cond_clockwait)(cond, mutex, clock, time);
    return COND_UNTIL(cond, clock, time, NEXT(pthread_cond_clockwait)(cond, mutex, clock, SLICE_END(clock)));
}

/* Timers that the kernel keeps cannot be sliced: they are converted as they are set. */

static const struct itimerspec *real_timer(const struct itimerspec *timer, int *flags, struct itimerspec *real) {
    if (!timer || !timed(CLOCK_MONOTONIC, &timer->it_value) || !reading(RATE_CLOCK).tv_nsec) return timer;
    nanos span = from(&timer->it_value);
    if (*flags & TIMER_ABSTIME) {
        /* The timer does not tell its clock, but the two are decades apart. */
        nanos wall = now(CLOCK_REALTIME), monotonic = now(CLOCK_MONOTONIC);
        span -= 2 * span > wall + monotonic ? wall : monotonic;
    }
    *flags = 0;
    real->it_value = to(real_span(span, INT64_MAX) ?: 1);
    real->it_interval = to(real_span(from(&timer->it_interval), INT64_MAX));
    return real;
}

int timerfd_settime(int fd, int flags, const struct itimerspec *timer, struct itimerspec *old) {
    timer = real_timer(timer, &flags, &(struct itimerspec){0});
    return NEXT(timerfd_settime)(fd, flags, timer, old);
}

int timer_settime(timer_t id, int flags, const struct itimerspec *timer, struct itimerspec *old) {
    timer = real_timer(timer, &flags, &(struct itimerspec){0});
    return VERSIONED(timer_settime, "GLIBC_2.3.3")(id, flags, timer, old);
}
