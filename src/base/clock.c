#include "base/clock.h"

#include <time.h>

/* A process's clock id ends in two bits for its kind, which are 0 for the sampled one. */
#define CLOCK_KIND_BITS 3

double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

uint64_t clock_charged_ms(pid_t process)
{
    clockid_t exact;
    struct timespec used;
    if (clock_getcpuclockid(process, &exact) != 0 ||
        clock_gettime(exact & ~CLOCK_KIND_BITS, &used) != 0)
        return 0;
    return (uint64_t)used.tv_sec * 1000 + (uint64_t)used.tv_nsec / 1000000;
}

int clock_sooner(int a, int b)
{
    return a < 0 || (b >= 0 && b < a) ? b : a;
}
