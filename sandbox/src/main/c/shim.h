/* The shim is preloaded into a node's programs. It names no version of libc, so that it loads beside any. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>

#include "clocks.h"

#pragma weak dlvsym

struct next {
    void *function;
    const char *name, *version;
} __attribute__((aligned(32)));

/* Before 2.36, glibc's dlsym finds the oldest of a function's versions, so a function that has several names one. */
static inline void *find(struct next *next) {
    if (!next->function && next->version && dlvsym) next->function = dlvsym(RTLD_NEXT, next->name, next->version);
    if (!next->function) next->function = dlsym(RTLD_NEXT, next->name);
    return next->function;
}

/* The function of that name that the shim hides. Only a call from an earlier constructor has to find it. */
#define NEXT(name) VERSIONED(name, 0)
#define VERSIONED(name, version)                                                        \
    ({                                                                                  \
        static struct next next __attribute__((section("nexts"))) = {0, #name, version}; \
        (__typeof__(&name))(next.function ?: find(&next));                              \
    })

static inline long with_errno(long result) {
    if ((unsigned long)result < -4095UL) return result;
    errno = -result;
    return -1;
}
