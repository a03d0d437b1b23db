/* The files that a target brings into the cell. They are copied when it is loaded, so the cell
 * never sees the folder that they came from. */
#pragma once

#include <jansson.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/buf.h"
#include "base/error.h"
#include "base/strlist.h"

#define TARGET_BYTE_LIMIT (64 * MIB)
#define TARGET_FILE_LIMIT 10000
/* For a name in an archive, and a path outside TARGET_FOLDER. */
#define TARGET_PATH_LIMIT 512

struct target_file {
    char *name;   /* see policy/target/target_paths.h */
    char *origin; /* its name where the user has it, if it is placed under another; or NULL */
    mode_t mode;  /* S_IFDIR or S_IFREG, and its permissions in the cell */
    struct timespec modified;
    struct buf bytes;
};

/* Zero-initialise it. */
struct target_files {
    struct target_file *items;
    size_t count;
    size_t bytes;
    json_t *index;          /* for each name, its place among the items */
    struct strlist sources; /* each path on the host that was read, or looked for */
};

/* Adds the file or folder `name`, a tidy path under the real path `folder`. Within a folder, it
 * passes over what `is_left_out` says of a host's path or, if that is NULL, over dot files. Fails
 * on a link that leaves `folder`, and past the limits. */
bool target_files_walk(struct target_files *files, const char *folder, const char *name,
                       bool (*is_left_out)(const char *path, bool is_folder), struct error *error);
/* Adds a copy of a file under this name, in the place of any that has it. Fails past the limits. */
bool target_files_put(struct target_files *files, const char *name, const struct target_file *file,
                      struct error *error);
/* These two fail, and name the limit. */
bool target_files_too_many(struct error *error);
bool target_files_too_large(const char *name, struct error *error);
/* The mode in the cell of a file or folder that has this one. */
mode_t target_file_mode(mode_t mode);
/* NULL if there is none of that name. */
const struct target_file *target_files_find(const struct target_files *files, const char *name);
/* The name by which the user knows the file of that name; and the reverse, or NULL. */
const char *target_files_known_as(const struct target_files *files, const char *name);
const struct target_file *target_files_find_known(const struct target_files *files,
                                                  const char *known_as);

/* Of the names and contents. */
uint64_t target_files_digest(const struct target_files *files);
/* Of the state that the sources are in now. */
uint64_t target_files_stamp(const struct target_files *files);

void target_files_free(struct target_files *files);

/* The path without "." and repeated slashes; NULL if it has "..". The caller frees it. */
char *path_tidy(const char *path);
