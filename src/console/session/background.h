/* A write that is made by a child process, so that no key waits for the disk. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Zero-initialise it. */
struct background {
    pid_t child; /* 0 if none is at work */
};

/* Only while none is at work. False if no child can be made. */
bool background_start(struct background *background, bool (*work)(void *context), void *context);
/* Looks whether the child has ended, or waits for that. False if its work failed. */
bool background_collect(struct background *background, bool wait);
