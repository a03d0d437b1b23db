#include "guest/target/target_places.h"

#include <sys/mount.h>
#include <sys/stat.h>

#include "policy/target/target_mounts.h"

static bool bind_on(const char *source, const char *place)
{
    return mount(source, place, NULL, MS_BIND, NULL) == 0;
}

/* It shares the run's /tmp, and so the limits on that, but neither shows in the other. */
static bool make_writable(const char *workdir, struct error *error)
{
    return (mkdir("/tmp/work", 0755) == 0 && bind_on("/tmp/work", workdir) &&
            mkdir("/tmp/rest", 0755) == 0 && chmod("/tmp/rest", S_ISVTX | ACCESSPERMS) == 0 &&
            bind_on("/tmp/rest", "/tmp") && chdir("/tmp") == 0) ||
           FAIL_ERRNO(error, "cannot make %s writable", workdir);
}

/* The cell's root has something to mount on, but in a folder that is each run's own. */
static bool place_mount(const struct target *target, const char *place, struct error *error)
{
    char *staged = xasprintf(TARGET_STAGE "%s", place);
    struct stat status;
    bool is_there = !target->is_writable || !path_is_within(place, target->workdir);
    bool ok =
        (is_there ||
         (stat(staged, &status) == 0 &&
          (S_ISDIR(status.st_mode) ? mkdir(place, 0755) : mknod(place, S_IFREG | 0644, 0)) == 0)) &&
        bind_on(staged, place);
    free(staged);
    return ok || FAIL_ERRNO(error, "cannot put the target's files at %s", place);
}

bool target_places_make(const struct target *target, struct error *error)
{
    if (target->is_writable && !make_writable(target->workdir, error))
        return false;
    for (size_t i = 0; i < target->mounts.count; i++)
        if (!place_mount(target, target->mounts.items[i], error))
            return false;
    if (target->mounts.count && !bind_on(TARGET_STAGE_COVER, TARGET_STAGE_TOP))
        return FAIL_ERRNO(error, "cannot cover " TARGET_STAGE_TOP);
    return !target->workdir || chdir(target->workdir) == 0 ||
           FAIL_ERRNO(error, "cannot enter %s", target->workdir);
}

bool target_furnish(const struct guest *guest, const struct confinement *confinement,
                    struct error *error)
{
    (void)confinement;
    return target_places_make(guest->policy->rules.target, error);
}
