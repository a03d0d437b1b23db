#include "policy/target_files.h"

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
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
    return NULL;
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
    bool is_folder = entry->fts_info == FTS_D;
    size_t room = TARGET_BYTE_LIMIT - files->bytes;
    if (files->count == TARGET_FILE_LIMIT)
        return FAIL(error, "more files than the limit of %d", TARGET_FILE_LIMIT);
    if (!is_folder && (size_t)status->st_size > room)
        return FAIL(error, "with %s, the files are larger than the limit of %zu MiB", name,
                    TARGET_BYTE_LIMIT / MIB);
    struct target_file *file = ARRAY_PUSH(files->items, files->count);
    file->name = xstrdup(name);
    file->mode = is_folder ? S_IFDIR | 0755 : S_IFREG | (status->st_mode & S_IXUSR ? 0755 : 0644);
    file->modified = status->st_mtim;
    bool ok = is_folder || file_read(entry->fts_path, room, &file->bytes, error);
    files->bytes += file->bytes.len;
    return ok;
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

bool target_files_add(struct target_files *files, const char *folder, const char *name,
                      struct error *error)
{
    char *tidy = *name == '/' ? NULL : path_tidy(name);
    if (!tidy)
        return FAIL(error, "%s leaves the target's folder: name what lies under it", name);
    char *const roots[] = {xasprintf("%s/%s", folder, tidy), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    bool ok = walk || FAIL_ERRNO(error, "cannot read %s", roots[0]);
    for (FTSENT *entry; ok && (entry = fts_read(walk));) {
        const char *below = entry->fts_path + strlen(folder) + 1;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info != FTS_DP) {
            strlist_add(&files->sources, entry->fts_path);
            ok = check_entry(entry, folder, below, error) &&
                 (!*below || target_files_find(files, below) ||
                  copy_entry(files, entry, below, error));
        }
    }
    if (walk)
        fts_close(walk);
    free(roots[0]);
    free(tidy);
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
        buf_free(&files->items[i].bytes);
    }
    free(files->items);
    strlist_free(&files->sources);
    *files = (struct target_files){0};
}
