#include "policy/target/target_files.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"

char *path_tidy(const char *path)
{
    struct buf tidy = {0};
    for (const char *at = path; *(at += strspn(at, "/"));) {
        size_t len = strcspn(at, "/");
        if (len == 2 && memcmp(at, "..", 2) == 0) {
            buf_free(&tidy);
            return NULL;
        }
        if (len != 1 || *at != '.')
            buf_printf(&tidy, "%s%.*s", tidy.len || *path == '/' ? "/" : "", (int)len, at);
        at += len;
    }
    return buf_take(&tidy);
}

const struct target_file *target_files_find(const struct target_files *files, const char *name)
{
    const json_t *place = json_object_get(files->index, name);
    return place ? &files->items[json_integer_value(place)] : NULL;
}

const char *target_files_known_as(const struct target_files *files, const char *name)
{
    const struct target_file *file = target_files_find(files, name);
    return file && file->origin ? file->origin : name;
}

const struct target_file *target_files_find_known(const struct target_files *files,
                                                  const char *known_as)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].origin && strcmp(files->items[i].origin, known_as) == 0)
            return &files->items[i];
    return target_files_find(files, known_as);
}

bool target_files_too_many(struct error *error)
{
    return FAIL(error, "more files than the limit of %d", TARGET_FILE_LIMIT);
}

bool target_files_too_large(const char *name, struct error *error)
{
    return FAIL(error, "with %s, the files are larger than the limit of %zu MiB", name,
                TARGET_BYTE_LIMIT / MIB);
}

mode_t target_file_mode(mode_t mode)
{
    return S_ISDIR(mode) ? S_IFDIR | 0755 : S_IFREG | (mode & S_IXUSR ? 0755 : 0644);
}

bool target_files_put(struct target_files *files, const char *name, const struct target_file *file,
                      struct error *error)
{
    struct target_file *slot = (struct target_file *)target_files_find(files, name);
    if (slot && S_ISDIR(slot->mode) != S_ISDIR(file->mode))
        return FAIL(error, "%s is both a file and a folder", name);
    if (!slot && files->count == TARGET_FILE_LIMIT)
        return target_files_too_many(error);
    if (file->bytes.len > TARGET_BYTE_LIMIT - files->bytes)
        return target_files_too_large(name, error);
    if (!slot) {
        files->index = files->index ? files->index : json_object();
        json_object_set_new_nocheck(files->index, name, json_integer((json_int_t)files->count));
        slot = ARRAY_PUSH(files->items, files->count);
        slot->name = xstrdup(name);
    }
    files->bytes += file->bytes.len - slot->bytes.len;
    xreplace(&slot->origin, file->origin);
    slot->mode = file->mode;
    slot->modified = file->modified;
    buf_truncate(&slot->bytes, 0);
    buf_add(&slot->bytes, buf_text(&file->bytes), file->bytes.len);
    return true;
}

static bool check_entry(const FTSENT *entry, const char *folder, const char *name,
                        struct error *error)
{
    errno = entry->fts_errno;
    if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return FAIL_ERRNO(error, "cannot read %s", entry->fts_path);
    if (entry->fts_info == FTS_SLNONE)
        return FAIL(error, "%s is a link that leads nowhere", name);
    char *real = realpath(entry->fts_path, NULL);
    bool ok = real && path_is_within(real, folder);
    if (!ok)
        error_set(error, "%s leaves the target's folder: it leads to %s", name, real ? real : "?");
    free(real);
    if (ok && entry->fts_info == FTS_DC)
        return FAIL(error, "%s is a link to a folder that it lies in", name);
    return ok && (entry->fts_info == FTS_F || entry->fts_info == FTS_D ||
                  FAIL(error, "%s is neither a file nor a folder", name));
}

static bool copy_entry(struct target_files *files, const FTSENT *entry, const char *name,
                       struct error *error)
{
    const struct stat *status = entry->fts_statp;
    struct target_file file = {.mode = target_file_mode(status->st_mode),
                               .modified = status->st_mtim};
    size_t room = TARGET_BYTE_LIMIT - files->bytes;
    if (S_ISREG(file.mode) && (size_t)status->st_size > room)
        return target_files_too_large(name, error);
    bool ok = (S_ISDIR(file.mode) || file_read(entry->fts_path, room, &file.bytes, error)) &&
              target_files_put(files, name, &file, error);
    buf_free(&file.bytes);
    return ok;
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

bool target_files_walk(struct target_files *files, const char *folder, const char *name,
                       bool (*is_left_out)(const char *path, bool is_folder), struct error *error)
{
    char *const roots[] = {xasprintf("%s/%s", folder, name), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    bool ok = walk || FAIL_ERRNO(error, "cannot read %s", roots[0]);
    for (FTSENT *entry; ok && (entry = fts_read(walk));) {
        const char *below = entry->fts_path + strlen(folder) + 1;
        if (entry->fts_level > 0 &&
            (is_left_out ? is_left_out(entry->fts_path, entry->fts_info == FTS_D)
                         : entry->fts_name[0] == '.')) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info != FTS_DP) {
            strlist_add(&files->sources, entry->fts_path);
            ok = check_entry(entry, folder, below, error) &&
                 (!*below || copy_entry(files, entry, below, error));
        }
    }
    if (walk)
        fts_close(walk);
    free(roots[0]);
    return ok;
}

uint64_t target_files_digest(const struct target_files *files)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < files->count; i++) {
        const struct target_file *file = &files->items[i];
        digest = digest_bytes(digest_text(digest, file->name), &file->mode, sizeof file->mode);
        digest = digest_bytes(digest, file->bytes.data, file->bytes.len);
    }
    return digest;
}

uint64_t target_files_stamp(const struct target_files *files)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < files->sources.count; i++) {
        struct stat status = {0};
        stat(files->sources.items[i], &status);
        stamp = digest_file_state(stamp, &status);
    }
    return stamp;
}

void target_files_free(struct target_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].name);
        free(files->items[i].origin);
        buf_free(&files->items[i].bytes);
    }
    free(files->items);
    json_decref(files->index);
    strlist_free(&files->sources);
    *files = (struct target_files){0};
}
