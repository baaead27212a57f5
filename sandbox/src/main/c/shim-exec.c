/* Wrapper scripts replace LD_PRELOAD or empty the environment. These functions put the shim back. */
#include "shim.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char PRELOAD[] = "LD_PRELOAD=";
static const char *shim = "";

__attribute__((constructor)) static void find_shim(void) {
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
