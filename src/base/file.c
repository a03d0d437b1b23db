#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/decode.h"
#include "base/text.h"

static bool read_to_end(int fd, const char *name, size_t limit, struct buf *out,
                        struct error *error)
{
    for (size_t total = 0;;) {
        char chunk[16 * KIB];
        ssize_t got = fd_read(fd, chunk, sizeof chunk);
        if (got <= 0)
            return got == 0 || FAIL_ERRNO(error, "cannot read %s", name);
        total += (size_t)got;
        if (total > limit && limit % MIB == 0)
            return FAIL(error, "%s is larger than the limit of %zu MiB", name, limit / MIB);
        if (total > limit)
            return FAIL(error, "%s is larger than the limit of %zu bytes", name, limit);
        buf_add(out, chunk, (size_t)got);
    }
}

bool file_read(const char *path, size_t limit, struct buf *out, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return read_to_end(STDIN_FILENO, "standard input", limit, out, error);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return FAIL_ERRNO(error, "cannot open %s", path);
    bool ok = read_to_end(fd, path, limit, out, error);
    close(fd);
    return ok;
}

bool file_read_text(const char *path, struct buf *out, struct error *error)
{
    struct buf raw = {0};
    enum decode_kind kind = text_ends_with(path, ".py") ? DECODE_PYTHON : DECODE_TEXT;
    bool ok =
        file_read(path, FILE_INPUT_LIMIT, &raw, error) &&
        (decode_text(raw.data, raw.len, kind, out, NULL, error) || FAIL_PREFIX(error, "%s", path));
    buf_free(&raw);
    return ok;
}

const char *file_display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

bool file_check_regular(const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL_ERRNO(error, "cannot read %s", path);
    return (S_ISREG(status.st_mode) && strcmp(path, "-") != 0) ||
           FAIL(error, "%s is %s", path,
                S_ISDIR(status.st_mode) ? "a folder: name a file" : "not a regular file");
}

/* After a call that failed. Whoever shares a descriptor with us may have made it non-blocking. */
static bool may_retry(int fd, short events)
{
    return (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = events}, 1, -1) > 0) ||
           errno == EINTR;
}

bool fd_write_all(int fd, const void *bytes, size_t len)
{
    for (size_t done = 0; done < len;) {
        ssize_t put = write(fd, (const char *)bytes + done, len - done);
        if (put == 0)
            errno = EIO;
        if (put <= 0 && !may_retry(fd, POLLOUT))
            return false;
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

ssize_t fd_read(int fd, void *bytes, size_t len)
{
    ssize_t got;
    do
        got = read(fd, bytes, len);
    while (got < 0 && may_retry(fd, POLLIN));
    return got;
}

void fd_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t len = strlen(folder);
    while (len > 0 && folder[len - 1] == '/')
        len--;
    return strncmp(path, folder, len) == 0 && (path[len] == '\0' || path[len] == '/');
}
