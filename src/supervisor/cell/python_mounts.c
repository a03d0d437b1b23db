#include "supervisor/cell/python_mounts.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "layers/cell/site_view.h"
#include "os/elf_loader.h"
#include "os/mount_api.h"
#include "supervisor/cell/new_root.h"

/* Where a folder stands while its libraries are picked from it. */
#define SHELF "shelf"

static bool is_mounted(const struct python_part *part)
{
    return part->kind != PART_LINK && part->kind != PART_ALIAS && part->kind != PART_TEXT;
}

static size_t count_parts(const struct python_mounts *mounts)
{
    return mounts->python ? mounts->python->part_count : 0;
}

bool python_mounts_hold(struct python_mounts *mounts, struct error *error)
{
    mounts->held = xcalloc(count_parts(mounts) + 1, sizeof *mounts->held);
    for (size_t i = 0; i < count_parts(mounts); i++) {
        const struct python_part *part = &mounts->python->parts[i];
        mounts->held[i] = is_mounted(part) ? mount_copy_read_only(part->source, false) : -1;
        if (is_mounted(part) && mounts->held[i] < 0)
            return FAIL_ERRNO(error, "cannot mount %s", part->source);
    }
    return true;
}

static bool is_library(const char *name)
{
    const char *suffix = strstr(name, ".so.");
    return name[0] != '.' &&
           (text_ends_with(name, ".so") || (suffix && strspn(suffix + 4, "0123456789") > 0));
}

static bool place_library(const char *name, const char *folder)
{
    char *from = xasprintf(SHELF "/%s", name);
    char *to = xasprintf("%s/%s", folder, name);
    char link[PATH_MAX] = "";
    struct stat status;
    bool ok = true;
    if (readlink(from, link, sizeof link - 1) > 0)
        ok = new_root_make_link(to, link);
    else if (lstat(from, &status) == 0 && S_ISREG(status.st_mode))
        ok = new_root_make_file(to, 0644, "") && mount(from, to + 1, NULL, MS_BIND, NULL) == 0;
    free(from);
    free(to);
    return ok;
}

/* A folder that cannot be listed gives none, and python_mounts_finish says what is wrong. */
static bool place_libraries(const char *folder, int held)
{
    if (mkdir(SHELF, 0755) != 0 || !mount_attach(held, SHELF))
        return false;
    DIR *listing = opendir(SHELF);
    bool ok = true;
    for (const struct dirent *entry; ok && listing && (entry = readdir(listing));)
        ok = !is_library(entry->d_name) || place_library(entry->d_name, folder);
    if (listing)
        closedir(listing);
    return ok && umount2(SHELF, MNT_DETACH) == 0 && rmdir(SHELF) == 0;
}

static bool place_part(const struct python_part *part, int held)
{
    switch (part->kind) {
    case PART_PROGRAM:
        return new_root_make_file(part->inside, 0644, "") && mount_attach(held, part->inside + 1);
    case PART_LIBRARIES:
        return place_libraries(part->inside, held);
    case PART_STANDARD:
    case PART_PACKAGES:
        return mkdir(new_root_make_way(part->inside), 0755) == 0 || errno == EEXIST;
    case PART_LINK:
        return new_root_make_link(part->inside, part->source);
    case PART_ALIAS:
        new_root_make_link(part->inside, part->source);
        return true;
    case PART_TEXT:
        return new_root_make_file(part->inside, 0644, part->source);
    }
    return false;
}

bool python_mounts_place(const struct python_mounts *mounts, struct error *error)
{
    for (size_t i = 0; i < count_parts(mounts); i++) {
        const struct python_part *part = &mounts->python->parts[i];
        if (!place_part(part, mounts->held[i]))
            return FAIL_ERRNO(error, "cannot make %s in the cell", part->inside);
    }
    return true;
}

static bool finish_part(const struct python_part *part, int held, struct error *error)
{
    bool is_folder = part->kind == PART_STANDARD || part->kind == PART_PACKAGES;
    if (is_folder && !mount_attach(held, part->inside))
        return FAIL_ERRNO(error, "cannot put %s in the cell", part->source);
    if (is_mounted(part) && faccessat(held, "", R_OK | X_OK, AT_EMPTY_PATH) != 0)
        return FAIL_ERRNO(error,
                          "root's runs belong to nobody, so every user must be able to read %s",
                          part->source);
    return !is_folder ||
           site_view_mount_within(part->inside,
                                  part->kind == PART_STANDARD ? PYTHON_PACKAGES : NULL, error);
}

static bool check_loader(const char *program, struct error *error)
{
    char loader[PATH_MAX];
    return !elf_loader(program, loader, sizeof loader) || access(loader, X_OK) == 0 ||
           FAIL(error, "its dynamic loader, %s, lies outside the system's folders", loader);
}

bool python_mounts_finish(struct python_mounts *mounts, struct error *error)
{
    const struct python *python = mounts->python;
    bool ok = true;
    for (size_t i = 0; i < count_parts(mounts); i++) {
        ok = ok && finish_part(&python->parts[i], mounts->held[i], error);
        fd_close(&mounts->held[i]);
    }
    free(mounts->held);
    mounts->held = NULL;
    return !python || (ok && check_loader(python->program, error)) ||
           FAIL_PREFIX(error, "the Python %s cannot run in the cell", python->host_program);
}
