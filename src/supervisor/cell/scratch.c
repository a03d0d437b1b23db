#include "supervisor/cell/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "os/remote.h"

#define HOME_NAME "gauntlet-cell-"
#define HOME_ATTEMPTS 8

/* A lock on our own folder, if nobody holds one; otherwise -1. */
static int claim(const char *path)
{
    struct stat status;
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0 && (flock(fd, LOCK_EX | LOCK_NB) != 0 || fstat(fd, &status) != 0 ||
                    status.st_uid != geteuid() || status.st_nlink == 0))
        fd_close(&fd);
    return fd;
}

static void remove_abandoned(const char *parent)
{
    glob_t found;
    if (chdir(parent) != 0 || glob(HOME_NAME "??????", GLOB_NOSORT, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int lock = claim(found.gl_pathv[i]);
        if (lock >= 0)
            scratch_remove(found.gl_pathv[i]);
        fd_close(&lock);
    }
    globfree(&found);
}

bool scratch_home_open(struct scratch_home *home, struct error *error)
{
    const char *wanted = getenv("TMPDIR");
    char *parent = realpath(wanted && access(wanted, W_OK | X_OK) == 0 ? wanted : "/tmp", NULL);
    if (!parent)
        return FAIL_ERRNO(error, "cannot find /tmp; set TMPDIR to a folder that can be written");
    remove_abandoned(parent);
    /* Another worker may take the folder for abandoned before we have locked it. */
    for (int attempt = 0; attempt < HOME_ATTEMPTS; attempt++) {
        char *path = xasprintf("%s/" HOME_NAME "XXXXXX", parent);
        bool made = mkdtemp(path);
        if (made && (home->lock = claim(path)) >= 0) {
            home->path = path;
            break;
        }
        error_set_errno(error, "cannot make a folder in %s (TMPDIR names another place)", parent);
        if (made)
            rmdir(path);
        free(path);
    }
    free(parent);
    return home->path != NULL;
}

void scratch_home_close(struct scratch_home *home)
{
    if (!home->path)
        return;
    scratch_remove(home->path);
    close(home->lock);
    free(home->path);
    home->path = NULL;
}

char *scratch_make(struct scratch_home *home, struct error *error)
{
    char *path = xasprintf("%s/%lu", home->path, ++home->made);
    if (mkdir(path, 0700) == 0)
        return path;
    error_set_errno(error, "cannot make %s", path);
    free(path);
    return NULL;
}

/* The next entry that is not "." or "..". */
static const char *next_name(DIR *listing)
{
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

static DIR *list(int at, const char *name)
{
    int fd = openat(at, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd < 0 ? NULL : fdopendir(fd);
}

/* Removes a folder's files, and moves its folders up to `top`. True if anything changed. */
static bool flatten(int top, const char *folder)
{
    static unsigned long serial;
    if (fchmodat(top, folder, 0700, 0) != 0)
        return false;
    DIR *listing = list(top, folder);
    bool changed = false;
    for (const char *name; (name = next_name(listing));) {
        int at = dirfd(listing);
        bool is_folder = unlinkat(at, name, 0) != 0;
        if (!is_folder || unlinkat(at, name, AT_REMOVEDIR) == 0) {
            changed = true;
        } else if ((errno == ENOTEMPTY || errno == EEXIST) && fchmodat(at, name, 0700, 0) == 0) {
            char *moved = xasprintf("moved-%d-%lu", getpid(), serial++);
            changed |=
                renameat(at, name, top, moved) == 0 || errno == ENOTEMPTY || errno == ENOTDIR;
            free(moved);
        }
    }
    if (listing)
        closedir(listing);
    return unlinkat(top, folder, AT_REMOVEDIR) == 0 || changed;
}

/* Level by level, so that no depth can exhaust the stack, the descriptors or a path's length. */
void scratch_remove(const char *path)
{
    for (bool changed = true; rmdir(path) != 0 && changed;) {
        changed = false;
        DIR *listing = list(AT_FDCWD, path);
        for (const char *name; (name = next_name(listing));)
            changed |= unlinkat(dirfd(listing), name, 0) == 0 ||
                       (errno == EISDIR && flatten(dirfd(listing), name));
        if (listing)
            closedir(listing);
    }
}

uint64_t scratch_whole_blocks(uint64_t bytes)
{
    return (bytes + SCRATCH_BLOCK - 1) / SCRATCH_BLOCK * SCRATCH_BLOCK;
}

/* The run may have put something else at that path since, which is then not opened. */
static int open_same_file(const char *path, const struct stat *file)
{
    struct stat now;
    int held = open(path, O_PATH | O_CLOEXEC);
    bool same = held >= 0 && fstat(held, &now) == 0 && S_ISREG(now.st_mode) &&
                now.st_dev == file->st_dev && now.st_ino == file->st_ino;
    int fd = same ? open(proc_descriptor(getpid(), held).text, O_RDONLY | O_CLOEXEC) : -1;
    fd_close(&held);
    return fd;
}

/* Some filesystems count a file's blocks only once they have written them. Seeking finds data that
 * still waits for that, and where seeking cannot tell, it takes the whole file for data. Returns
 * `unknown` if the file cannot be read. */
static uint64_t data_between(const char *path, const struct stat *file, uint64_t start,
                             uint64_t end, uint64_t unknown)
{
    int fd = open_same_file(path, file);
    if (fd < 0)
        return unknown;
    uint64_t data = 0;
    for (uint64_t at = start; at < end;) {
        off_t first = lseek(fd, (off_t)at, SEEK_DATA);
        off_t hole = first < 0 ? -1 : lseek(fd, first, SEEK_HOLE);
        if (hole < 0 && errno != ENXIO)
            data = unknown;
        if (hole <= first || (uint64_t)first >= end)
            break;
        at = scratch_whole_blocks((uint64_t)hole);
        data += (at < end ? at : end) - (uint64_t)first / SCRATCH_BLOCK * SCRATCH_BLOCK;
    }
    close(fd);
    return data;
}

uint64_t scratch_holes(const char *path, const struct stat *file, uint64_t start, uint64_t end)
{
    start -= start % SCRATCH_BLOCK;
    end = scratch_whole_blocks(end);
    return end - start - data_between(path, file, start, end, 0);
}

uint64_t scratch_charge(const char *path, const struct stat *file)
{
    uint64_t counted = (uint64_t)file->st_blocks * S_BLKSIZE;
    if (!S_ISREG(file->st_mode))
        return counted;
    uint64_t whole = scratch_whole_blocks((uint64_t)file->st_size);
    return counted >= whole ? whole : data_between(path, file, 0, whole, whole);
}

bool scratch_measure(const char *path, struct scratch_use *use)
{
    *use = (struct scratch_use){0};
    char *const roots[] = {(char *)path, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    bool whole = walk != NULL;
    for (FTSENT *entry; whole && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
            whole = entry->fts_errno == ENOENT;
        else if (entry->fts_info != FTS_DP && entry->fts_level > 0)
            *use = (struct scratch_use){.bytes = use->bytes +
                                                 scratch_charge(entry->fts_path, entry->fts_statp),
                                        .files = use->files + 1};
    }
    if (walk)
        fts_close(walk);
    return whole;
}
