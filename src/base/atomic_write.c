#include "base/atomic_write.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

struct manner {
    mode_t mode;
    const struct stat *owner; /* NULL for ourselves */
    bool replaces;
};

static bool fill(int fd, const struct buf *bytes, struct manner manner)
{
    /* Only root may give a file away; for others it becomes their own, as in any editor. */
    if (manner.owner && fchown(fd, manner.owner->st_uid, manner.owner->st_gid) != 0 &&
        errno != EPERM && errno != EINVAL)
        return false;
    return fchmod(fd, manner.mode) == 0 && fd_write_all(fd, bytes->data, bytes->len) &&
           fsync(fd) == 0;
}

/* Some file systems cannot rename without replacing, and others have no links. */
static bool move_unless_taken(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    return (errno == EINVAL || errno == ENOSYS) && link(from, to) == 0 && unlink(from) == 0;
}

/* The draft is hidden and has no suffix, so that none left by a kill is taken for a case. */
static bool save(const char *path, const struct buf *bytes, struct manner manner)
{
    char *draft = xasprintf("%.*s.gauntlet-XXXXXX", (int)(basename(path) - path), path);
    int fd = mkostemp(draft, O_CLOEXEC);
    bool ok = fd >= 0 && fill(fd, bytes, manner) &&
              (manner.replaces ? rename(draft, path) == 0 : move_unless_taken(draft, path));
    int cause = errno;
    if (!ok && fd >= 0)
        unlink(draft);
    fd_close(&fd);
    free(draft);
    errno = cause;
    return ok;
}

bool save_new(const char *path, const struct buf *bytes, struct error *error)
{
    mode_t mask = umask(0);
    umask(mask);
    return save(path, bytes, (struct manner){.mode = DEFFILEMODE & ~mask}) ||
           FAIL_ERRNO(error, "cannot write %s", path);
}

bool save_private(const char *path, const struct buf *bytes, struct error *error)
{
    return save(path, bytes, (struct manner){.mode = S_IRUSR | S_IWUSR, .replaces = true}) ||
           FAIL_ERRNO(error, "cannot write %s", path);
}

bool save_over(const char *path, const struct buf *bytes, struct error *error)
{
    struct stat status;
    char *real = realpath(path, NULL);
    bool ok = (real && stat(real, &status) == 0 && access(real, W_OK) == 0 &&
               save(real, bytes,
                    (struct manner){
                        .mode = status.st_mode & ALLPERMS, .owner = &status, .replaces = true})) ||
              FAIL_ERRNO(error, "cannot write %s", path);
    free(real);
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
