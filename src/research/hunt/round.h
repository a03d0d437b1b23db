/* Carries out some trials side by side: has their programs written, in one question to the tool
 * `spell`, and runs each text. It draws no conclusion. */
#pragma once

#include "research/hunt/search.h"

/* Zero-initialise it. */
struct round {
    struct trial **trials; /* prepared */
    size_t count;
};

/* The job fails only if Gauntlet could not do its own part. */
struct job *round_start(struct search *search, struct round *round);
/* Frees the trials that are left, which may be NULL, and zeroes it. */
void round_free(struct round *round);
