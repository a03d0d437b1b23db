#include "guest/target/script_places.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "guest/target/target_places.h"
#include "model/decoy.h"
#include "policy/target/target_paths.h"

/* The cell's root has a file to mount on for each of the others. */
static bool place_flag(const struct target *target, const char *path, struct error *error)
{
    /* A link, which the script may remove. */
    if (target_lets_write(target, path) && !path_is_within(path, "/tmp"))
        return (save_make_folders(path, ACCESSPERMS, error) && symlink(DECOY_FLAG, path) == 0) ||
               FAIL_ERRNO(error, "cannot put the flag at %s", path);
    if (path_is_within(path, "/tmp") &&
        (!save_make_folders(path, ACCESSPERMS, error) || mknod(path, S_IFREG | 0644, 0) != 0))
        return FAIL_ERRNO(error, "cannot make %s for the flag", path);
    return mount(DECOY_FLAG, path, NULL, MS_BIND, NULL) == 0 ||
           FAIL_ERRNO(error, "cannot put the flag at %s", path);
}

/* A name that the flag has taken stays the flag's. */
static void link_neighbours(const struct target *target)
{
    char *folder = target_path_of(target, target->entry);
    *basename(folder) = '\0';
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

/* Puts a copy in the place of a file that holds the script's secret. A run that is to have the
 * secret itself gets a copy too, so that the two kinds of run differ in nothing else. */
static bool place_secret(const struct target *target, const char *name, const json_t *places,
                         bool twin, struct error *error)
{
    static const char copy[] = "/tmp/copy";
    char *path = target_path_of(target, name);
    struct buf bytes = {0};
    struct stat status;
    bool ok = stat(path, &status) == 0 && file_read(path, TARGET_BYTE_LIMIT, &bytes, error);
    for (size_t i = 0; ok && twin && i < json_array_size(places); i++) {
        const json_t *place = json_array_get(places, i);
        size_t offset = (size_t)json_integer_value(json_array_get(place, 0));
        size_t len = (size_t)json_integer_value(json_array_get(place, 1));
        if (offset + len <= bytes.len)
            secret_make_twin(bytes.data + offset, len);
    }
    int fd = ok ? open(copy, O_WRONLY | O_CREAT | O_CLOEXEC, status.st_mode & ALLPERMS) : -1;
    ok = (fd >= 0 && fd_write_all(fd, buf_text(&bytes), bytes.len) &&
          mount(copy, path, NULL, MS_BIND, NULL) == 0 &&
          mount(NULL, path, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV, NULL) ==
              0 &&
          unlink(copy) == 0) ||
         FAIL_ERRNO(error, "cannot make a run's copy of %s", path);
    fd_close(&fd);
    buf_free(&bytes);
    free(path);
    return ok;
}

bool script_places_make(const struct target *target, bool twin_literal, struct error *error)
{
    if (!target_places_make(target, error))
        return false;
    const char *name;
    const json_t *places;
    json_object_foreach(
        target->secret_places, name,
        places) if (!place_secret(target, name, places, twin_literal, error)) return false;
    for (size_t i = 0; i < target->flag_files.count; i++)
        if (!place_flag(target, target->flag_files.items[i], error))
            return false;
    if (!target->workdir)
        link_neighbours(target);
    return true;
}
