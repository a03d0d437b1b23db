/* The reduced cell's stand-in for /tmp: a private folder for each run, in one for each worker. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>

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

/* Files take room in blocks of this size. */
#define SCRATCH_BLOCK 4096

uint64_t scratch_whole_blocks(uint64_t bytes);
/* The room that a file or folder takes, without its holes. `file` is what `path` led to. */
uint64_t scratch_charge(const char *path, const struct stat *file);
/* The room that a regular file would take in addition, with data from `start` up to `end`. */
uint64_t scratch_holes(const char *path, const struct stat *file, uint64_t start, uint64_t end);

struct scratch_use {
    uint64_t bytes;
    uint64_t files;
};

/* False if part of it cannot be seen. */
bool scratch_measure(const char *path, struct scratch_use *use);
