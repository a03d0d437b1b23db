#include "policy/target/target_paths.h"

#include <string.h>

#include "base/file.h"
#include "policy/target/target_mounts.h"

const char *target_folder(const struct target *target)
{
    return target->workdir ? target->workdir : TARGET_FOLDER;
}

char *target_path_of(const struct target *target, const char *name)
{
    const char *folder = target_folder(target);
    return *name == '/' ? xstrdup(name) : xasprintf("%s/%s", folder[1] ? folder : "", name);
}

const char *path_from(const char *folder, const char *path)
{
    size_t len = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, len) == 0 && path[len] == '/' ? path + len + 1 : path;
}

const char *target_name_at(const struct target *target, const char *path)
{
    return path_from(target_folder(target), path);
}

bool target_lets_write(const struct target *target, const char *path)
{
    return path_is_within(path, "/tmp") ||
           (target->is_writable && path_is_within(path, target->workdir) &&
            !target_mounts_hold(target, path));
}

bool policy_owns_path(const struct policy *policy, const char *path)
{
    const struct target *target = policy->rules.target;
    return target && (target_mounts_hold(target, path) ||
                      (!target->workdir && path_is_within(path, TARGET_FOLDER)));
}
