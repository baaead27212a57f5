/* What the stub and the shim agree on. Clock.java knows the requests too. */
#include <stdint.h>
#include <time.h>

#define SECOND 1000000000L
#define UNIT_RATE (1L << 32)

/* Clock ids that only the stub answers. */
#define REAL_CLOCK 0x48530000 /* plus a clock's id: that clock, unskewed */
#define RATE_CLOCK 0x48530100 /* tv_sec is the rate times UNIT_RATE; tv_nsec is 0 until the first skew */

/* Codes of arch_prctl that only the supervisor answers. */
#define OPEN_PAGE 0x48530001 /* returns a descriptor of the node's clock page */
#define KEEP_PAGE 0x48530002 /* stores the page's address in the stub, which cannot write to itself */

/* Every clock but those that count CPU time or belong to a device. */
static inline int is_skewed(clockid_t id) {
    return (unsigned)id < 12 && (0xbf3 >> id & 1);
}

static inline __attribute__((always_inline)) long kernel(long number, long a, long b, long c, long d, long e, long f) {
    register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}
