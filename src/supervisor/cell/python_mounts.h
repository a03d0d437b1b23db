/* Puts a target's own interpreter into the full cell, part by part. There are three steps, since
 * each needs something that the next has lost. */
#pragma once

#include "base/error.h"
#include "policy/python/python.h"

struct python_mounts {
    const struct python *python; /* NULL: the steps do nothing */
    int *held;                   /* for each part, a detached mount of its source; or -1 */
};

/* While the host's folders can be reached, and before the change of user. */
bool python_mounts_hold(struct python_mounts *mounts, struct error *error);
/* While the new root, which is the working folder, can be written to. */
bool python_mounts_place(const struct python_mounts *mounts, struct error *error);
/* Inside that root. Fails if the cell's user could not run the interpreter. */
bool python_mounts_finish(struct python_mounts *mounts, struct error *error);
