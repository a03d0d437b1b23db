/* The reduced cell's stand-in for /tmp: a private folder for each run, in one for each worker. */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct scratch_home {
    char *path; /* resolved; NULL if there is none */
    int lock;   /* held for as long as the worker lives */
    unsigned long made;
};

/* Makes it under $TMPDIR or /tmp, and removes those that killed workers have left there. */
bool scratch_home_open(struct scratch_home *home, struct error *error);
void scratch_home_close(struct scratch_home *home);

/* A new empty folder. The caller frees the path. */
char *scratch_make(struct scratch_home *home, struct error *error);
/* Nothing may be running in it. */
void scratch_remove(const char *path);

struct scratch_use {
    uint64_t bytes;
    uint64_t files;
};

/* False if part of it cannot be seen. */
bool scratch_measure(const char *path, struct scratch_use *use);
