/* The files that a target brings into the cell. They are copied when it is loaded, so the cell
 * never sees the folder that they came from. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>

#include "base/buf.h"
#include "base/error.h"
#include "base/strlist.h"

#define TARGET_BYTE_LIMIT (64 * MIB)
#define TARGET_FILE_LIMIT 10000

struct target_file {
    char *name;  /* its path under the target's folder */
    mode_t mode; /* S_IFDIR or S_IFREG, and its permissions in the cell */
    struct timespec modified;
    struct buf bytes;
};

/* Zero-initialise it. */
struct target_files {
    struct target_file *items;
    size_t count;
    size_t bytes;
    struct strlist sources; /* each path on the host that was read, or looked for */
};

/* Adds the file or folder `name`, which is under the real path `folder`. Within a folder, dot files
 * are left out. Fails on a path or a link that leaves `folder`, and past the limits. */
bool target_files_add(struct target_files *files, const char *folder, const char *name,
                      struct error *error);
/* NULL if there is none of that name. */
const struct target_file *target_files_find(const struct target_files *files, const char *name);

/* Of the names and contents. */
uint64_t target_files_digest(const struct target_files *files);
/* Of the state that the sources are in now. */
uint64_t target_files_stamp(const struct target_files *files);

void target_files_free(struct target_files *files);

/* The path without "." and repeated slashes; NULL if it has "..". The caller frees it. */
char *path_tidy(const char *path);
