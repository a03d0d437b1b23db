#include "policy/target_paths.h"

#include <string.h>

#include "base/file.h"

const char *target_folder(const struct target *target)
{
    return target->workdir ? target->workdir : TARGET_FOLDER;
}

/* Of the folder's path without a final slash, which only the root has. */
static size_t folder_length(const struct target *target)
{
    const char *folder = target_folder(target);
    return folder[1] ? strlen(folder) : 0;
}

char *target_path_of(const struct target *target, const char *name)
{
    return *name == '/'
               ? xstrdup(name)
               : xasprintf("%.*s/%s", (int)folder_length(target), target_folder(target), name);
}

const char *target_name_at(const struct target *target, const char *path)
{
    size_t len = folder_length(target);
    return strncmp(path, target_folder(target), len) == 0 && path[len] == '/' ? path + len + 1
                                                                              : path;
}

bool policy_owns_path(const struct policy *policy, const char *path)
{
    const struct target *target = policy->rules.target;
    for (size_t i = 0; target && i < target->mounts.count; i++)
        if (path_is_within(path, target->mounts.items[i]))
            return true;
    return target && !target->workdir && path_is_within(path, TARGET_FOLDER);
}
