/* Writing a file so that it is there whole or not at all, even if the disk fills. */
#pragma once

#include <sys/stat.h>

#include "base/buf.h"
#include "base/error.h"

/* Fails if anything has that name. */
bool save_new(const char *path, const struct buf *bytes, struct error *error);
/* Replaces the file that `path` is or links to, with its mode and, where allowed, its owner. */
bool save_over(const char *path, const struct buf *bytes, struct error *error);

/* Makes or replaces a file that only its owner may read. */
bool save_private(const char *path, const struct buf *bytes, struct error *error);

/* Makes the folders that `path` lies in, where they are missing. */
bool save_make_folders(const char *path, mode_t mode, struct error *error);
