/* Writing a file so that it is there whole or not at all, even if the disk fills. */
#pragma once

#include <sys/stat.h>

#include "base/buf.h"
#include "base/error.h"

/* Fails if anything has that name. */
bool save_new(const char *path, const struct buf *bytes, struct error *error);
/* Replaces the file that `path` is or links to, with its mode and, where allowed, its owner. */
bool save_over(const char *path, const struct buf *bytes, struct error *error);

/* Saves two files that belong together, as save_new does or, with `may_replace` and where one
 * exists, as save_over does. Both are written before either takes its place, and not even a kill
 * leaves an old one beside a new one. */
bool save_pair(char *const paths[2], const struct buf bytes[2], bool may_replace,
               struct error *error);
/* Fails as saving one file of such a pair would, and changes nothing. */
bool save_check(const char *path, bool may_replace, struct error *error);

/* Makes or replaces a file that only its owner may read. */
bool save_private(const char *path, const struct buf *bytes, struct error *error);

/* Makes the folders that `path` lies in, where they are missing. */
bool save_make_folders(const char *path, mode_t mode, struct error *error);
