#include "layers/cell/site_parts.h"

#include <fts.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

#define RECORD_LIMIT (16 * MIB)

struct survey {
    const char *folder;
    const char *hollow;
    struct site_parts *parts;
    struct buf records; /* every RECORD, each after a line end; empty until one is needed */
};

static void read_records(struct survey *survey)
{
    char *const roots[] = {(char *)survey->folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    FTSENT *top = walk && fts_read(walk) ? fts_children(walk, FTS_NAMEONLY) : NULL;
    buf_putc(&survey->records, '\n');
    for (const FTSENT *entry = top; entry; entry = entry->fts_link) {
        char *path = xasprintf("%s/%s/RECORD", survey->folder, entry->fts_name);
        if (text_ends_with(entry->fts_name, ".dist-info") &&
            file_check_regular(path, IGNORE_ERROR)) {
            file_read(path, RECORD_LIMIT, &survey->records, IGNORE_ERROR);
            buf_putc(&survey->records, '\n');
        }
        free(path);
    }
    if (walk)
        fts_close(walk);
}

/* Wheels keep their shared libraries in .libs or .libs_NAME. Any other dot folder that came with a
 * package is in the list of files that its installer wrote. */
static bool came_with_a_package(struct survey *survey, const FTSENT *entry)
{
    if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
        return false;
    if (text_starts_with(entry->fts_name, ".libs"))
        return true;
    if (survey->records.len == 0)
        read_records(survey);
    char *line = xasprintf("\n%s/", entry->fts_path + strlen(survey->folder) + 1);
    bool listed = strstr(buf_text(&survey->records), line);
    free(line);
    return listed;
}

/* A folder that cannot be listed may hold a dot file, which a run could still open by its name. */
static bool is_left_out(struct survey *survey, const FTSENT *entry)
{
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS ||
        entry->fts_info == FTS_DC)
        return true;
    return entry->fts_level > 0 && entry->fts_name[0] == '.' && !came_with_a_package(survey, entry);
}

static void keep_first(struct site_parts *parts, size_t count)
{
    while (parts->count > count)
        free(parts->items[--parts->count].name);
}

static void leave_out_of(struct site_parts *parts, const FTSENT *folder)
{
    if (folder->fts_level >= 0)
        parts->items[folder->fts_number - 1].hides = true;
    for (; folder->fts_level > 0; folder = folder->fts_parent)
        parts->items[folder->fts_number - 1].is_split = true;
}

/* A link in that place makes way for an empty folder. */
static void hollow_out(struct site_parts *parts, FTS *walk, FTSENT *entry)
{
    leave_out_of(parts, entry);
    if (entry->fts_info == FTS_D)
        fts_set(walk, entry, FTS_SKIP);
    else
        leave_out_of(parts, entry->fts_parent);
}

/* Each entry becomes a part, and its fts_number says how many parts that made. When a folder ends
 * with nothing left out of it, its entries are dropped again. */
static void visit(struct survey *survey, FTS *walk, FTSENT *entry)
{
    struct site_parts *parts = survey->parts;
    if (is_left_out(survey, entry)) {
        if (entry->fts_info == FTS_D)
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_number > 0)
            keep_first(parts, (size_t)entry->fts_number - 1);
        leave_out_of(parts, entry->fts_parent);
    } else if (entry->fts_info != FTS_DP) {
        *ARRAY_PUSH(parts->items, parts->count) =
            (struct site_part){.name = xstrdup(entry->fts_path + strlen(survey->folder)),
                               .is_split = entry->fts_level == 0};
        entry->fts_number = (long)parts->count;
        if (survey->hollow && entry->fts_level == 1 && strcmp(entry->fts_name, survey->hollow) == 0)
            hollow_out(parts, walk, entry);
    } else if (!parts->items[entry->fts_number - 1].is_split) {
        keep_first(parts, (size_t)entry->fts_number);
    }
}

bool site_parts_find(struct site_parts *parts, const char *folder, const char *hollow,
                     struct error *error)
{
    struct survey survey = {.folder = folder, .hollow = hollow, .parts = parts};
    char *const roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    bool ended = false;
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        visit(&survey, walk, entry);
        ended = entry->fts_level == 0 && entry->fts_info == FTS_DP;
    }
    bool ok = ended || FAIL_ERRNO(error, "cannot list all that is in %s", folder);
    if (walk)
        fts_close(walk);
    buf_free(&survey.records);
    return ok;
}

void site_parts_free(struct site_parts *parts)
{
    keep_first(parts, 0);
    free(parts->items);
    *parts = (struct site_parts){0};
}
