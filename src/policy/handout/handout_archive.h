/* Reads a zip or a tar archive into memory. Nothing is written anywhere. */
#pragma once

#include "policy/target/target_files.h"

/* Going by its name, or else by its first bytes. */
bool file_is_archive(const char *path);

/* Adds its files and folders, but for those that `is_left_out` names. Fails on an entry that climbs
 * out of it, and as soon as it is past the limits on a target's files. */
bool handout_archive_read(struct target_files *files, const char *path,
                          bool (*is_left_out)(const char *name), struct error *error);
