/* Runs a program on the host for what it prints, within limits. */
#pragma once

#include "base/buf.h"
#include "base/error.h"

struct short_run {
    char *const *arguments; /* the first is an absolute path; ends in NULL */
    char *const *environment;
    int limit_ms;
    size_t limit_bytes; /* of each stream */

    struct buf output;
    struct buf complaints; /* its stderr */
};

/* It starts in /, with no input and no terminal, and nothing of its process group outlives the
 * call. Fails if it cannot be started, or passes a limit. Free the two buffers in any case. */
bool short_run(struct short_run *run, struct error *error);
