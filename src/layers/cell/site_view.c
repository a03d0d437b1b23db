#include "layers/cell/site_view.h"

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
#include "layers/cell/site_parts.h"

/* Any folder would do to build on: the view is moved off it. */
#define BUILD_FOLDER "/tmp"

static bool copy_link(const char *from, const char *to)
{
    char destination[PATH_MAX] = "";
    return readlink(from, destination, sizeof destination - 1) > 0 && symlink(destination, to) == 0;
}

/* With its time, by which Python knows that a compiled copy is still good. */
static bool make_file(const char *path, const struct buf *bytes, const struct stat *like)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | (like->st_mode & 0755));
    bool ok = fd >= 0 && fd_write_all(fd, buf_text(bytes), bytes->len) &&
              futimens(fd, (struct timespec[]){like->st_atim, like->st_mtim}) == 0;
    fd_close(&fd);
    return ok;
}

/* The new mount is read-only, as the one that it is taken from is. */
static bool mount_part(const char *from, const char *to, const struct stat *status)
{
    return (S_ISDIR(status->st_mode) ? mkdir(to, 0755) == 0
                                     : make_file(to, &(struct buf){0}, status)) &&
           mount(from, to, NULL, MS_BIND | MS_REC, NULL) == 0;
}

/* A module is copied, so that one which resolves its own path to find its data stays in the view.
 * `linked` is NULL to mount the rest. A socket, a pipe and a device are left out. */
static bool place_whole(const char *from, const char *to, struct strlist *linked)
{
    struct stat status;
    if (lstat(from, &status) != 0)
        return errno == ENOENT || errno == EACCES;
    if (S_ISLNK(status.st_mode))
        return copy_link(from, to);
    if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
        return true;
    if (linked)
        strlist_add(linked, from);
    struct buf bytes = {0};
    bool copies = S_ISREG(status.st_mode) && text_ends_with(from, ".py") &&
                  file_read(from, FILE_INPUT_LIMIT, &bytes, IGNORE_ERROR);
    bool ok = copies   ? make_file(to, &bytes, &status)
              : linked ? symlink(from, to) == 0
                       : mount_part(from, to, &status);
    buf_free(&bytes);
    return ok;
}

/* Makes `view` stand for the part at `*next`, and moves past that and the parts within it. */
static bool fill(const char *site, const struct site_parts *parts, size_t *next, const char *view,
                 struct strlist *linked, struct error *error)
{
    const char *top = parts->items[*next].name;
    bool ok = true;
    for (; ok && *next < parts->count && (!*top || path_is_within(parts->items[*next].name, top));
         ++*next) {
        const struct site_part *part = &parts->items[*next];
        char *from = xasprintf("%s%s", site, part->name);
        char *to = xasprintf("%s%s", view, part->name + strlen(top));
        ok = (part->is_split ? mkdir(to, 0755) == 0 || errno == EEXIST
                             : place_whole(from, to, linked)) ||
             FAIL_ERRNO(error, "cannot give %s to the cell apart from the dot files around it",
                        from);
        free(from);
        free(to);
    }
    return ok;
}

/* As fill, with a mount in the part's own place. That covers a folder, and replaces the site. */
static bool mount_view(const char *site, const struct site_parts *parts, size_t *next,
                       struct error *error)
{
    const unsigned long flags = MS_NOSUID | MS_NODEV;
    bool is_top = *next == 0;
    char *place = xasprintf("%s%s", site, parts->items[*next].name);
    bool ok = (mount("site", BUILD_FOLDER, "tmpfs", flags, "mode=755") == 0 ||
               FAIL_ERRNO(error, "cannot mount a tmpfs for %s", place)) &&
              fill(site, parts, next, BUILD_FOLDER, NULL, error) &&
              ((mount(NULL, BUILD_FOLDER, NULL, MS_REMOUNT | MS_RDONLY | flags, NULL) == 0 &&
                (!is_top || umount2(site, MNT_DETACH) == 0) &&
                mount(BUILD_FOLDER, place, NULL, MS_MOVE, NULL) == 0) ||
               FAIL_ERRNO(error, "cannot leave the dot files out of %s", place));
    free(place);
    return ok;
}

bool site_view_mount(const char *site, struct error *error)
{
    struct site_parts parts = {0};
    bool ok =
        site_parts_find(&parts, site, NULL, error) && mount_view(site, &parts, &(size_t){0}, error);
    site_parts_free(&parts);
    return ok || FAIL_PREFIX(error, "--site");
}

bool site_view_mount_within(const char *folder, const char *hollow, struct error *error)
{
    struct site_parts parts = {0};
    bool ok = site_parts_find(&parts, folder, hollow, error);
    for (size_t next = 0; ok && next < parts.count;) {
        if (parts.items[next].hides)
            ok = mount_view(folder, &parts, &next, error);
        else
            next++;
    }
    site_parts_free(&parts);
    return ok;
}

bool site_view_link(const char *site, const char *view, struct strlist *linked, struct error *error)
{
    struct site_parts parts = {0};
    bool ok = site_parts_find(&parts, site, NULL, error) &&
              fill(site, &parts, &(size_t){0}, view, linked, error);
    site_parts_free(&parts);
    return ok || FAIL_PREFIX(error, "--site");
}

struct strlist site_view_places(const struct strlist *sites, const char *home)
{
    struct strlist places = {0};
    for (size_t i = 0; i < sites->count; i++)
        strlist_take(&places, xasprintf("%s/site-%zu", home, i + 1));
    for (size_t i = 0; i < sites->count; i++)
        strlist_add(&places, sites->items[i]);
    return places;
}
