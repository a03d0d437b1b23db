#include "base/atomic_write.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

/* A file that is written, and is not in its place yet. Zero-initialise it. */
struct staged {
    char *path; /* where it goes */
    char *draft;
    bool replaces;
};

static bool fill(int fd, const struct buf *bytes, mode_t mode, const struct stat *owner)
{
    /* Only root may give a file away; for others it becomes their own, as in any editor. */
    if (owner && fchown(fd, owner->st_uid, owner->st_gid) != 0 && errno != EPERM && errno != EINVAL)
        return false;
    return fchmod(fd, mode) == 0 && fd_write_all(fd, bytes->data, bytes->len) && fsync(fd) == 0;
}

/* Some file systems cannot rename without replacing, and others have no links. */
static bool move_unless_taken(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    return (errno == EINVAL || errno == ENOSYS) && link(from, to) == 0 && unlink(from) == 0;
}

/* The draft is hidden and has no suffix, so that none left by a kill is taken for a case. `owner`
 * is NULL for ourselves. */
static bool stage(struct staged *file, const char *path, const struct buf *bytes, mode_t mode,
                  const struct stat *owner)
{
    file->path = xstrdup(path);
    file->draft = xasprintf("%.*s.gauntlet-XXXXXX", (int)(basename(path) - path), path);
    int fd = mkostemp(file->draft, O_CLOEXEC);
    bool ok = fd >= 0 && fill(fd, bytes, mode, owner);
    int cause = errno;
    if (fd < 0)
        xreplace(&file->draft, NULL);
    fd_close(&fd);
    errno = cause;
    return ok;
}

static bool stage_new(struct staged *file, const char *path, const struct buf *bytes)
{
    mode_t mask = umask(0);
    umask(mask);
    return stage(file, path, bytes, DEFFILEMODE & ~mask, NULL);
}

static bool stage_over(struct staged *file, const char *path, const struct buf *bytes)
{
    struct stat status;
    char *real = realpath(path, NULL);
    file->replaces = true;
    bool ok = real && stat(real, &status) == 0 && access(real, W_OK) == 0 &&
              stage(file, real, bytes, status.st_mode & ALLPERMS, &status);
    free(real);
    return ok;
}

static bool stage_either(struct staged *file, const char *path, const struct buf *bytes,
                         bool may_replace)
{
    if (lstat(path, &(struct stat){0}) != 0)
        return stage_new(file, path, bytes);
    errno = EEXIST;
    return may_replace && stage_over(file, path, bytes);
}

static bool commit(struct staged *file)
{
    bool ok = file->replaces ? rename(file->draft, file->path) == 0
                             : move_unless_taken(file->draft, file->path);
    if (ok)
        xreplace(&file->draft, NULL);
    return ok;
}

static bool fail(const char *path, struct error *error)
{
    return FAIL_ERRNO(error, "cannot write %s", path);
}

static void discard(struct staged *file)
{
    int cause = errno;
    if (file->draft)
        unlink(file->draft);
    free(file->draft);
    free(file->path);
    errno = cause;
}

/* Ends the saving of one file, and passes `ok` on. */
static bool finish(struct staged *file, bool ok, const char *path, struct error *error)
{
    discard(file);
    return ok || fail(path, error);
}

bool save_new(const char *path, const struct buf *bytes, struct error *error)
{
    struct staged file = {0};
    return finish(&file, stage_new(&file, path, bytes) && commit(&file), path, error);
}

bool save_private(const char *path, const struct buf *bytes, struct error *error)
{
    struct staged file = {.replaces = true};
    bool ok = stage(&file, path, bytes, S_IRUSR | S_IWUSR, NULL) && commit(&file);
    return finish(&file, ok, path, error);
}

bool save_over(const char *path, const struct buf *bytes, struct error *error)
{
    struct staged file = {0};
    return finish(&file, stage_over(&file, path, bytes) && commit(&file), path, error);
}

bool save_check(const char *path, bool may_replace, struct error *error)
{
    struct staged file = {0};
    return finish(&file, stage_either(&file, path, &(struct buf){0}, may_replace), path, error);
}

/* The old second file steps aside while the first is replaced, and comes back if that fails. */
static bool commit_first(struct staged *first, const struct staged *second)
{
    if (!second->replaces)
        return commit(first);
    char *aside = xasprintf("%s-old", second->draft);
    bool moved = rename(second->path, aside) == 0;
    bool ok = moved && commit(first);
    int cause = errno;
    if (ok)
        unlink(aside);
    else if (moved)
        rename(aside, second->path);
    free(aside);
    errno = cause;
    return ok;
}

bool save_pair(char *const paths[2], const struct buf bytes[2], bool may_replace,
               struct error *error)
{
    struct staged first = {0};
    struct staged second = {0};
    bool ok = (stage_either(&first, paths[0], &bytes[0], may_replace) || fail(paths[0], error)) &&
              (stage_either(&second, paths[1], &bytes[1], may_replace) || fail(paths[1], error)) &&
              (commit_first(&first, &second) || fail(paths[0], error)) &&
              (commit(&second) || fail(paths[1], error));
    discard(&first);
    discard(&second);
    return ok;
}

bool save_make_folders(const char *path, mode_t mode, struct error *error)
{
    bool ok = true;
    for (const char *slash = path; ok && *slash && (slash = strchr(slash + 1, '/'));) {
        char *folder = xmemdup(path, (size_t)(slash - path));
        ok = access(folder, F_OK) == 0 || mkdir(folder, mode) == 0 || errno == EEXIST ||
             FAIL_ERRNO(error, "cannot make the folder %s", folder);
        free(folder);
    }
    return ok;
}
