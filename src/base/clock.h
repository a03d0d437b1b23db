#pragma once

#include <stdint.h>
#include <sys/types.h>

/* Milliseconds on the monotonic clock. */
double clock_ms(void);
/* The processor time that RLIMIT_CPU holds against a process; 0 once it has been waited for. The
 * kernel samples it by ticks, so on a busy core it is far from the exact time that wait4 gives. */
uint64_t clock_charged_ms(pid_t process);
/* The lesser of two time-outs, of which -1 means never. */
int clock_sooner(int a, int b);
