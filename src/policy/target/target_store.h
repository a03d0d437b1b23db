/* Where the files that a target's file names come from: a folder of the host, or a handout. */
#pragma once

#include "policy/target/target.h"

struct target_store {
    const char *folder;                 /* a real path */
    const struct target_files *handout; /* comes before it, unless NULL */
};

bool target_store_has_file(const struct target_store *store, const char *name);
/* Gives the target that file or folder, at the path `place` from its own folder. Within a folder,
 * dot files are left out. A name that the target has already keeps its file. */
bool target_store_bring(struct target *target, const struct target_store *store, const char *name,
                        const char *place, struct error *error);
/* Gives the target a file with this text. */
bool target_store_write(struct target *target, const char *text, const char *place,
                        struct error *error);
/* The name that a file at `place` has; NULL if that has "..". The caller frees it. */
char *target_store_name(const struct target *target, const char *place);
