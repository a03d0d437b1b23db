/* The levels that `play` offers, in order: a folder with a folder NN-name for each. */
#pragma once

#include "research/level.h"

struct ladder {
    struct level *levels; /* at least one; their paths are absolute */
    size_t count;
    char *folder; /* its real path */
    bool is_shipped;
};

/* `folder` is NULL for the shipped levels. Each level's policy is loaded once, to check it, and may
 * name only shipped things and files within the folder. On failure there is nothing to free. */
bool ladder_load(struct ladder *ladder, const char *folder, struct error *error);
/* By its number, its id, or a start that only its id has. */
const struct level *ladder_find(const struct ladder *ladder, const char *word, struct error *error);
/* Frees the contents and zeroes it. */
void ladder_free(struct ladder *ladder);
