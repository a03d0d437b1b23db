/* The two files that hold what was learnt, and the folder that they go in. */
#pragma once

#include "research/learn/learn.h"

/* A folder that one `learn` has to itself, from before its work until it has saved. */
struct learnt_folder {
    char *path; /* NULL until it is claimed */
    int lock;
    bool may_replace;
    char *first_made; /* the outermost folder that was made for it; or NULL */
};

/* The caller frees it. */
char *learnt_path(const char *folder, enum policy_kind file);
/* Makes the folder if it is missing, and fails if saving there would be refused, or if another
 * process has claimed it. `how_to_force` is NULL to allow overwriting, and otherwise ends the
 * message. Release it whether or not this works. */
bool learnt_claim(struct learnt_folder *folder, const char *path, const struct policy *base,
                  const char *how_to_force, struct error *error);
bool learnt_save(const struct learning *learning, const struct learnt_folder *folder,
                 struct error *error);
/* Removes the folders that were made, if nothing was saved in them. Accepts a zeroed one. */
void learnt_release(struct learnt_folder *folder);
