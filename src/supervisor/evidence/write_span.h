/* Where in a file a call writes. Another thread can change what this goes by. */
#pragma once

#include <sys/stat.h>

#include "supervisor/tracing/tasks.h"

struct write_span {
    int fd;
    struct stat file;
    uint64_t len; /* what is left to write */
};

/* For a call of ROLE_WRITE that has written `done` bytes: 0 before it is made, and its result
 * after. False if nothing is left to write, or if it is not to a regular file. */
bool write_span_find(const struct task *task, uint64_t done, struct write_span *span);
/* The offset at which that begins. This costs more than finding the span. */
uint64_t write_span_start(const struct task *task, uint64_t done, const struct write_span *span);

/* The offset of the next plain write through a descriptor, whose file has that size. */
uint64_t descriptor_position(pid_t tid, int fd, uint64_t size);
