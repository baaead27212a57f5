/* The shim is preloaded into a node's programs. It names no version of libc, so that it loads beside any. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>

#include "clocks.h"

#pragma weak dlvsym

/* Before 2.36, glibc's dlsym finds the oldest of a function's versions, so a function that has several names one. */
static inline void *find(const char *name, const char *version) {
    void *found = version && dlvsym ? dlvsym(RTLD_NEXT, name, version) : 0;
    return found ? found : dlsym(RTLD_NEXT, name);
}

/* The function of that name that the shim hides. */
#define NEXT(name) VERSIONED(name, 0)
#define VERSIONED(name, version)                  \
    ({                                            \
        static __typeof__(&name) next;            \
        if (!next) next = find(#name, version);   \
        next;                                     \
    })

static inline long with_errno(long result) {
    if ((unsigned long)result < -4095UL) return result;
    errno = -result;
    return -1;
}
