/* Loads the shim, and puts it back where a wrapper script replaces LD_PRELOAD or empties the environment. */
#include "shim.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char PRELOAD[] = "LD_PRELOAD=";
static const char *shim = "";

extern struct next __start_nexts[] __attribute__((visibility("hidden")));
extern struct next __stop_nexts[] __attribute__((visibility("hidden")));

/* Finding a function takes the loader's lock, which is safe now, but not later in a signal handler or under a mutex. */
__attribute__((constructor)) static void start(void) {
    for (struct next *next = __start_nexts; next < __stop_nexts; next++) find(next);
    dlerror();
    Dl_info self;
    if (dladdr(PRELOAD, &self)) shim = self.dli_fname;
}

/* Uses the stack alone, because it may run after vfork. */
static int with_shim(int (*exec)(const char *, char *const *, char *const *), const char *file, char *const *words,
                     char *const *env) {
    size_t count = 0, kept = 0;
    while (env && env[count]) count++;
    char *copy[count + 2];
    const char *others = "";
    for (size_t i = 0; i < count; i++) {
        if (strncmp(env[i], PRELOAD, sizeof PRELOAD - 1)) copy[kept++] = env[i];
        else others = env[i] + sizeof PRELOAD - 1;
    }
    if (strstr(others, shim)) return exec(file, words, env);
    char entry[sizeof PRELOAD + strlen(others) + 1 + strlen(shim)];
    stpcpy(stpcpy(stpcpy(stpcpy(entry, PRELOAD), others), *others ? ":" : ""), shim);
    copy[kept++] = entry;
    copy[kept] = 0;
    return exec(file, words, copy);
}

static int kernel_execve(const char *file, char *const *words, char *const *env) {
    return with_errno(kernel(SYS_execve, (long)file, (long)words, (long)env, 0, 0, 0));
}

int execve(const char *file, char *const *words, char *const *env) { return with_shim(kernel_execve, file, words, env); }
int execv(const char *file, char *const *words) { return execve(file, words, environ); }
int execvp(const char *file, char *const *words) { return with_shim(execvpe, file, words, environ); }
