/* The fork server's memory, laid out so that a fork and a run cost little. */
#pragma once

#include <stdbool.h>

/* Before Python starts. */
void heap_open(void);
/* Once it is warm, before the first fork. */
void heap_settle(bool many_forks);
/* In a child with time to spare: takes now the page faults that a run would. */
void heap_touch(void);
