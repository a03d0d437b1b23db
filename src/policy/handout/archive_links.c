#include "policy/handout/archive_links.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "policy/handout/image_files.h"

/* Each looks at all of the others, and at all of the files. */
#define LINK_LIMIT 256

static bool climbs_out(const char *path)
{
    long depth = 0;
    for (const char *at = path; depth >= 0 && *(at += strspn(at, "/"));) {
        size_t len = strcspn(at, "/");
        depth += len == 2 && memcmp(at, "..", 2) == 0 ? -1 : len != 1 || *at != '.';
        at += len;
    }
    return depth < 0;
}

bool archive_links_add(struct archive_links *links, const char *name, const char *text,
                       bool is_symbolic, struct error *error)
{
    char *path = xasprintf("%.*s%s", is_symbolic ? (int)(basename(name) - name) : 0, name, text);
    char *end = image_path("/", path);
    bool ok = ((*text != '/' && !climbs_out(path)) ||
               FAIL(error, "%s is a link that leaves the archive: it leads to %s", name, text)) &&
              (links->names.count < LINK_LIMIT ||
               FAIL(error, "it has more links than the limit of %d", LINK_LIMIT));
    if (ok) {
        strlist_add(&links->names, name);
        strlist_add(&links->ends, end + 1);
    }
    free(end);
    free(path);
    return ok;
}

/* A link is ready once no other that is still to be made lies on its way or under its end. */
static bool is_ready(const struct archive_links *links, const bool *made, size_t index)
{
    const char *end = links->ends.items[index];
    for (size_t i = 0; i < links->names.count; i++)
        if (!made[i] && (!*end || path_is_within(links->names.items[i], end) ||
                         path_is_within(end, links->names.items[i])))
            return false;
    return true;
}

static bool make_copy(struct target_files *files, const char *name, const char *end,
                      struct error *error)
{
    if (target_files_find(files, name))
        return FAIL(error, "%s is a link, and a file or a folder too", name);
    if (!target_files_find(files, end))
        return FAIL(error, "%s is a link that leads nowhere", name);
    bool ok = true;
    for (size_t i = 0, count = files->count; ok && i < count; i++) {
        struct target_file file = files->items[i];
        char *copy = path_is_within(file.name, end)
                         ? xasprintf("%s%s", name, file.name + strlen(end))
                         : NULL;
        ok = !copy || target_files_put(files, copy, &file, error);
        free(copy);
    }
    return ok;
}

bool archive_links_resolve(const struct archive_links *links, struct target_files *files,
                           struct error *error)
{
    bool made[LINK_LIMIT] = {0};
    for (bool any = true; any;) {
        any = false;
        for (size_t i = 0; i < links->names.count; i++) {
            if (made[i] || !is_ready(links, made, i))
                continue;
            if (!make_copy(files, links->names.items[i], links->ends.items[i], error))
                return false;
            any = made[i] = true;
        }
    }
    for (size_t i = 0; i < links->names.count; i++)
        if (!made[i])
            return FAIL(error, "%s is a link that leads round in a circle", links->names.items[i]);
    return true;
}

void archive_links_free(struct archive_links *links)
{
    strlist_free(&links->names);
    strlist_free(&links->ends);
}
