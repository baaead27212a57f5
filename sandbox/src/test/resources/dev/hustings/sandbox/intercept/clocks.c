/* Answers each line of its input with what it observes of time. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define MONO CLOCK_MONOTONIC
#define WALL CLOCK_REALTIME
typedef struct timespec spec;

static long now(clockid_t clock) {
    spec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static long millis;
#define AT(nanos) ((spec[]){{(nanos) / 1000000000, (nanos) % 1000000000}})
#define SPAN AT(millis * 1000000)
#define IN(clock) ({ long end = now(clock) + millis * 1000000; (spec){end / 1000000000, end % 1000000000}; })
static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;

static void cond(clockid_t own, int named) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_condattr_t attributes;
    pthread_cond_t cond;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, own);
    pthread_cond_init(&cond, &attributes);
    pthread_mutex_lock(&mutex);
    spec end = IN(named ? MONO : own);
    named ? pthread_cond_clockwait(&cond, &mutex, MONO, &end) : pthread_cond_timedwait(&cond, &mutex, &end);
}

static void timer(clockid_t clock, int flags) {
    int fd = timerfd_create(clock, 0);
    long count;
    timerfd_settime(fd, flags, &(struct itimerspec){.it_value = flags ? IN(clock) : *SPAN}, 0);
    if (read(fd, &count, 8) != 8) abort();
}

/* Deadlines come first, then spans, and the timers that the kernel keeps last. */
#define WAITS(X)                                                                                     \
    X(clock_nanosleep, clock_nanosleep(MONO, TIMER_ABSTIME, &mono, 0))                               \
    X(wall_nanosleep, clock_nanosleep(WALL, TIMER_ABSTIME, &wall, 0))                                \
    X(cond_wall, cond(WALL, 0))                                                                      \
    X(cond_monotonic, cond(MONO, 0))                                                                 \
    X(cond_clockwait, cond(WALL, 1))                                                                 \
    X(sem_timedwait, sem_timedwait(&sem, &wall))                                                     \
    X(sem_clockwait, sem_clockwait(&sem, MONO, &mono))                                               \
    X(mutex_timedlock, pthread_mutex_timedlock(&held, &wall))                                        \
    X(futex, while (!syscall(SYS_futex, &(int){0}, FUTEX_WAIT_BITSET_PRIVATE, 0, &mono, 0, -1)))     \
    X(nanosleep, nanosleep(SPAN, 0))                                                                 \
    X(usleep, usleep(millis * 1000))                                                                 \
    X(poll, poll(0, 0, millis))                                                                      \
    X(ppoll, ppoll(0, 0, SPAN, 0))                                                                   \
    X(select, select(0, 0, 0, 0, &(struct timeval){millis / 1000, millis % 1000 * 1000}))            \
    X(epoll_wait, epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, millis))                 \
    X(timerfd_span, timer(MONO, 0))                                                                  \
    X(timerfd_monotonic, timer(MONO, TFD_TIMER_ABSTIME))                                             \
    X(timerfd_wall, timer(WALL, TFD_TIMER_ABSTIME))

static pthread_barrier_t started;
#define DEFINE(name, call)                                     \
    static void *wait_##name(void *unused) {                   \
        sem_t sem;                                             \
        sem_init(&sem, 0, 0);                                  \
        long start = now(MONO);                                \
        spec mono = IN(MONO), wall = IN(WALL);                 \
        pthread_barrier_wait(&started);                        \
        call;                                                  \
        printf(#name "=%ld ", (now(MONO) - start) / 1000000);  \
        return 0;                                              \
    }
WAITS(DEFINE)
#define LIST(name, call) wait_##name,
static void *(*waits[])(void *) = {WAITS(LIST)};

static void wait_all(int count) {
    pthread_t threads[count];
    pthread_barrier_init(&started, 0, count + 1);
    for (int i = 0; i < count; i++) pthread_create(&threads[i], 0, waits[i], 0);
    pthread_barrier_wait(&started);
    puts("waiting");
    for (int i = 0; i < count; i++) pthread_join(threads[i], 0);
    puts("");
}

/* Two threads hand a turn back and forth just as a slice of the other's wait ends. Each would wait for a day. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long turn;
static void *take_turns(void *parity) {
    pthread_mutex_lock(&lock);
    while (turn < millis) {
        if (turn % 2 == (long)parity) {
            usleep(turn % 5 ? 0 : 55000); /* with the lock held, so that the other times out but cannot wait again */
            turn++;
            pthread_cond_signal(&changed);
        } else pthread_cond_timedwait(&changed, &lock, &(spec){time(0) + 86400, 0});
    }
    pthread_mutex_unlock(&lock);
    return 0;
}

static void relay(void) {
    pthread_t other;
    pthread_create(&other, 0, take_turns, (void *)1);
    take_turns(0);
    pthread_join(other, 0);
    printf("%ld\n", turn);
}

static volatile long latest, backwards, readings, watching;
static void *watch(void *clock) {
    for (; watching; readings++) {
        long before = latest, time = now((long)clock);
        if (time < before) backwards++;
        latest = time;
    }
    return 0;
}

int main(void) {
    char line[64];
    pthread_t watchers[2];
    int all = sizeof waits / sizeof *waits;
    setvbuf(stdout, 0, _IOLBF, 0);
    pthread_mutex_lock(&held);
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "wait %ld", &millis)) wait_all(all);
        else if (sscanf(line, "wait-sliced %ld", &millis)) wait_all(all - 3);
        else if (sscanf(line, "wait-deadlines %ld", &millis)) wait_all(all - 9);
        else if (sscanf(line, "relay %ld", &millis)) relay();
        else if (!strcmp(line, "fork\n")) {
            if (fork()) return wait(0) < 0;
            puts("child");
        } else if (!strcmp(line, "others\n")) {
            struct timeval day;
            gettimeofday(&day, 0);
            printf("%ld %ld %ld %ld\n", day.tv_sec, time(0), now(CLOCK_REALTIME_COARSE) / 1000000000,
                   now(CLOCK_PROCESS_CPUTIME_ID) / 1000000000);
        } else if (!strcmp(line, "watch\n")) {
            watching = 1;
            pthread_create(&watchers[0], 0, watch, (void *)MONO);
            pthread_create(&watchers[1], 0, watch, (void *)MONO);
            puts("watching");
        } else if (!strcmp(line, "count\n")) printf("%ld %ld\n", readings, backwards);
        else if (!strcmp(line, "cost\n")) {
            long start = now(CLOCK_THREAD_CPUTIME_ID);
            for (int i = 0; i < 1000000; i++) now(MONO);
            printf("%ld\n", (now(CLOCK_THREAD_CPUTIME_ID) - start) / 1000000);
        } else printf("%ld %ld\n", now(WALL), now(MONO));
    }
}
