/* Where a target's files are in the cell. A file's name is its path from the target's folder, or an
 * absolute path if it lies outside that. */
#pragma once

#include "policy/policy.h"

/* Its `workdir`, or else TARGET_FOLDER. */
const char *target_folder(const struct target *target);
/* The path of the file of that name, such as its `entry`. The caller frees it. */
char *target_path_of(const struct target *target, const char *name);
/* The reverse, as a part of `path`. There need not be such a file. */
const char *target_name_at(const struct target *target, const char *path);
/* The part of `path` that lies under `folder`; all of it if none does. */
const char *path_from(const char *folder, const char *path);

/* Whether a run can make a file at this path: in /tmp, or in a `writable` working folder. */
bool target_lets_write(const struct target *target, const char *path);
/* Whether the path lies among the files that the defence has brought, where no run can write. */
bool policy_owns_path(const struct policy *policy, const char *path);
