#include "console/session/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"

#define JOURNAL_LIMIT (4 * MIB)
/* Room for a last record that is a whole snippet of escapes. */
#define JOURNAL_READ_LIMIT (JOURNAL_LIMIT + 8 * FILE_INPUT_LIMIT)

char *store_path(const char *name, struct error *error)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    bool has_state = state && *state == '/';
    if (!has_state && !(home && *home)) {
        error_set(error, "neither XDG_STATE_HOME nor HOME names a folder");
        return NULL;
    }
    char *path = has_state ? xasprintf("%s/gauntlet/%s", state, name)
                           : xasprintf("%s/.local/state/gauntlet/%s", home, name);
    if (save_make_folders(path, S_IRWXU, error))
        return path;
    free(path);
    return NULL;
}

/* A record lock, since the engine's workers would inherit one from flock and outlast us with it. */
int store_lock(const char *name, bool wait, struct error *error)
{
    char *file = xasprintf("%s.lock", name);
    char *path = store_path(file, error);
    int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    bool ok = fd >= 0;
    struct flock lock = {.l_type = F_WRLCK};
    while (ok && fcntl(fd, wait ? F_SETLKW : F_SETLK, &lock) != 0)
        ok = errno == EINTR;
    int cause = path ? errno : ENOENT;
    if (!ok && path)
        error_set_errno(error, "cannot write %s", path);
    if (!ok)
        fd_close(&fd);
    free(path);
    free(file);
    errno = cause;
    return fd;
}

static bool drop_older_half(const char *path, struct error *error)
{
    struct buf all = {0};
    bool ok = file_read(path, JOURNAL_READ_LIMIT, &all, error);
    const char *cut = ok ? memrchr(all.data, '\n', all.len - JOURNAL_LIMIT / 2) : NULL;
    if (cut) {
        buf_consume(&all, (size_t)(cut + 1 - all.data));
        ok = save_private(path, &all, error);
    }
    buf_free(&all);
    return ok;
}

static bool append(const char *path, const json_t *record, struct error *error)
{
    int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    off_t size = fd < 0 ? -1 : lseek(fd, 0, SEEK_END);
    /* A line that a crash cut short must not take this one with it. */
    char last = '\n';
    bool ok = size == 0 || (size > 0 && pread(fd, &last, 1, size - 1) == 1);
    char *json = json_dumps(record, JSON_COMPACT | JSON_ENCODE_ANY);
    char *line = xasprintf("%s%s\n", last == '\n' ? "" : "\n", json ? json : "");
    ok = (ok && fd_write_all(fd, line, strlen(line))) || FAIL_ERRNO(error, "cannot write %s", path);
    if (ok && (size_t)size + strlen(line) > JOURNAL_LIMIT)
        ok = drop_older_half(path, error);
    free(line);
    free(json);
    fd_close(&fd);
    return ok;
}

bool journal_append(const char *name, json_t *record, struct error *error)
{
    int lock = store_lock(name, true, error);
    char *path = lock < 0 ? NULL : store_path(name, error);
    bool ok = path && append(path, record, error);
    free(path);
    fd_close(&lock);
    json_decref(record);
    return ok;
}

json_t *journal_read(const char *name)
{
    struct buf all = {0};
    json_t *records = json_array();
    char *path = store_path(name, IGNORE_ERROR);
    if (path)
        file_read(path, JOURNAL_READ_LIMIT, &all, IGNORE_ERROR);
    for (size_t at = 0, len; at < all.len; at += len + 1) {
        const char *end = memchr(all.data + at, '\n', all.len - at);
        len = end ? (size_t)(end - all.data) - at : all.len - at;
        json_t *record = json_loadb(all.data + at, len, JSON_DECODE_ANY, NULL);
        if (record)
            json_array_append_new(records, record);
    }
    buf_free(&all);
    free(path);
    return records;
}
