/* The fork server's memory, laid out so that a fork and a run cost little. */
#ifndef GUEST_HEAP_H
#define GUEST_HEAP_H

#include <stdbool.h>

/* Before Python starts. */
void heap_open(void);
/* Once it is warm, before the first fork. */
void heap_settle(bool many_forks);

#endif
