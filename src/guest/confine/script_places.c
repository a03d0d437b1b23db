#include "guest/confine/script_places.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "model/decoy.h"

/* The cell's root has a file to mount on for each of the others. */
static bool place_flag(const char *path, struct error *error)
{
    if (path_is_within(path, "/tmp") &&
        (!save_make_folders(path, ACCESSPERMS, error) || mknod(path, S_IFREG | 0644, 0) != 0))
        return FAIL_ERRNO(error, "cannot make %s for the flag", path);
    return mount(DECOY_FLAG, path, NULL, MS_BIND, NULL) == 0 ||
           FAIL_ERRNO(error, "cannot put the flag at %s", path);
}

/* A name that the flag has taken stays the flag's. */
static void link_neighbours(const char *entry)
{
    char *folder = xasprintf(TARGET_FOLDER "/%.*s", (int)(basename(entry) - entry), entry);
    DIR *listing = opendir(folder);
    for (const struct dirent *found; listing && (found = readdir(listing));) {
        char *file = xasprintf("%s%s", folder, found->d_name);
        char *link = xasprintf("/tmp/%s", found->d_name);
        (void)!symlink(file, link);
        free(file);
        free(link);
    }
    if (listing)
        closedir(listing);
    free(folder);
}

bool script_places_make(const struct target *target, struct error *error)
{
    for (size_t i = 0; i < target->flag_files.count; i++)
        if (!place_flag(target->flag_files.items[i], error))
            return false;
    link_neighbours(target->entry);
    return true;
}
