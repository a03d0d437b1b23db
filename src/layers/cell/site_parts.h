/* Which parts of a folder of --site a run may see: all but its dot files. */
#pragma once

#include "base/error.h"

struct site_part {
    char *name; /* its path under the folder, with a slash in front; "" for the folder itself */
    /* A folder with something left out at some depth, whose other entries follow it as parts. Any
     * other part is given whole. */
    bool is_split;
    bool hides; /* one of its own entries is left out */
};

/* Zero-initialise it. */
struct site_parts {
    struct site_part *items;
    size_t count;
};

/* The folder itself is always split, so that a dot file that comes later is left out of it too.
 * `hollow` is NULL, or names a folder at its top of which every entry is left out. Free the parts
 * whether or not this works. */
bool site_parts_find(struct site_parts *parts, const char *folder, const char *hollow,
                     struct error *error);
void site_parts_free(struct site_parts *parts);
