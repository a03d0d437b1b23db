#include "os/resolve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

#define LINK_LIMIT 40

struct walk {
    const struct viewer *viewer;
    struct resolved *resolved;
    struct buf done; /* the viewer's root, then the path so far */
    size_t root_len;
    struct buf rest;
    int links;
    /* A process's link leads to its file even where no path does, as for a deleted one. */
    bool ends_at_held_file;
    struct stat held_file;
};

bool mode_allows(const struct viewer *viewer, const struct stat *status, int wanted)
{
    int shift = status->st_uid == viewer->uid ? 6 : status->st_gid == viewer->gid ? 3 : 0;
    return ((int)(status->st_mode >> shift) & wanted) == wanted;
}

static void step_up(struct walk *walk)
{
    const char *path = buf_text(&walk->done);
    const char *slash = strrchr(path + walk->root_len, '/');
    if (slash)
        buf_truncate(&walk->done, (size_t)(slash - path));
}

static void look(struct walk *walk)
{
    struct resolved *resolved = walk->resolved;
    bool at_root = walk->done.len == walk->root_len;
    if (at_root)
        buf_putc(&walk->done, '/');
    resolved->exists = lstat(buf_text(&walk->done), &resolved->status) == 0;
    if (at_root)
        buf_truncate(&walk->done, walk->root_len);
}

static bool follow_link(struct walk *walk)
{
    char destination[PATH_MAX] = "";
    const char *link = buf_text(&walk->done);
    pid_t self = walk->viewer->self;
    if (text_starts_with(link + walk->root_len, "/proc/")) {
        long process = strtol(link + walk->root_len + strlen("/proc/"), NULL, 10);
        walk->resolved->barred |= process > 0 && process < walk->viewer->closed_below;
        if (process > 0 && walk->rest.len == 0)
            walk->ends_at_held_file = stat(link, &walk->held_file) == 0;
    }
    if (strcmp(link + walk->root_len, "/proc/self") == 0)
        snprintf(destination, sizeof destination, "%d", self);
    else if (strcmp(link + walk->root_len, "/proc/thread-self") == 0)
        snprintf(destination, sizeof destination, "%d/task/%d", self, self);
    else if (readlink(link, destination, sizeof destination - 1) <= 0)
        return true;
    if (destination[0] == '/')
        buf_truncate(&walk->done, walk->root_len);
    else
        step_up(walk);
    look(walk);
    char *rest = buf_take(&walk->rest);
    buf_printf(&walk->rest, "%s%s", destination, rest);
    free(rest);
    return ++walk->links <= LINK_LIMIT;
}

static bool step(struct walk *walk, bool follow_last)
{
    struct resolved *resolved = walk->resolved;
    const char *name = buf_text(&walk->rest);
    size_t len = strcspn(name, "/");
    if (len == 0) {
        buf_consume(&walk->rest, strspn(name, "/"));
        return true;
    }
    if (resolved->exists) {
        resolved->folder = resolved->status;
        resolved->barred |= !mode_allows(walk->viewer, &resolved->folder, X_OK);
    }
    if (len == 2 && strncmp(name, "..", len) == 0)
        step_up(walk);
    else if (len != 1 || name[0] != '.')
        buf_printf(&walk->done, "/%.*s", (int)len, name);
    buf_consume(&walk->rest, len);
    look(walk);
    bool is_link = resolved->exists && S_ISLNK(resolved->status.st_mode);
    if (is_link && (follow_last || walk->rest.len > 0))
        return follow_link(walk);
    return walk->done.len - walk->root_len < PATH_MAX;
}

bool resolve_path(const struct viewer *viewer, const char *start, const char *path,
                  bool follow_last, struct resolved *resolved)
{
    *resolved = (struct resolved){.exists = false};
    struct walk walk = {.viewer = viewer, .resolved = resolved, .root_len = strlen(viewer->root)};
    buf_puts(&walk.done, viewer->root);
    if (path[0] != '/' && strcmp(start, "/") != 0)
        buf_puts(&walk.done, start);
    buf_puts(&walk.rest, path);
    look(&walk);
    bool ok = true;
    while (ok && walk.rest.len > 0)
        ok = step(&walk, follow_last);
    if (walk.ends_at_held_file) {
        resolved->exists = true;
        resolved->status = walk.held_file;
    }
    const char *found = buf_text(&walk.done) + walk.root_len;
    snprintf(resolved->path, sizeof resolved->path, "%s", *found ? found : "/");
    buf_free(&walk.done);
    buf_free(&walk.rest);
    return ok;
}
