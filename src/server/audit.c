#include "server/audit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "report/ocsf.h"

#define BACKLOG_LIMIT (16 * MIB)

bool audit_open(struct audit *audit, const char *path, struct error *error)
{
    *audit = (struct audit){0};
    audit->fd = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0600)
                     : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat status;
    if (audit->fd < 0 || fstat(audit->fd, &status) != 0)
        return FAIL_ERRNO(error, "cannot log to %s", path ? path : "standard output");
    audit->is_file = S_ISREG(status.st_mode);
    return getrandom(&audit->instance, sizeof audit->instance, 0) > 0 ||
           FAIL_ERRNO(error, "cannot get random bytes");
}

void audit_close(struct audit *audit)
{
    fd_close(&audit->fd);
    buf_free(&audit->backlog);
}

void audit_record(struct audit *audit, const struct result *result, const char *client,
                  char id[AUDIT_ID_SIZE])
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(id, AUDIT_ID_SIZE, "%016llx-%llu", audit->instance, ++audit->runs);
    ocsf_findings(
        &audit->backlog, result,
        &(struct ocsf_run){id, client, (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000});
    audit_flush(audit);
}

/* O_NONBLOCK would also change the descriptor for whoever shares it. A pipe that polls as writable
 * takes PIPE_BUF bytes at once; ending at a line's end keeps other writers out of our lines. */
static size_t writable_now(const struct audit *audit, const char *bytes, size_t len)
{
    if (audit->is_file)
        return len;
    if (poll(&(struct pollfd){audit->fd, POLLOUT}, 1, 0) != 1)
        return 0;
    len = len < PIPE_BUF ? len : PIPE_BUF;
    const char *line_end = memrchr(bytes, '\n', len);
    return line_end ? (size_t)(line_end - bytes) + 1 : len;
}

void audit_flush(struct audit *audit)
{
    while (audit_is_behind(audit)) {
        const char *bytes = audit->backlog.data + audit->written;
        size_t len = writable_now(audit, bytes, audit->backlog.len - audit->written);
        ssize_t put = len ? write(audit->fd, bytes, len) : 0;
        if (put < 0 && errno != EINTR && errno != EAGAIN)
            error_set_errno(&audit->failure, "cannot write the log of findings");
        if (put <= 0)
            break;
        audit->written += (size_t)put;
    }
    if (audit->written > audit->backlog.len / 2) {
        buf_consume(&audit->backlog, audit->written);
        audit->written = 0;
    }
}

bool audit_is_behind(const struct audit *audit)
{
    return audit->written < audit->backlog.len && !*audit->failure.message;
}

bool audit_is_full(const struct audit *audit)
{
    return audit->backlog.len - audit->written > BACKLOG_LIMIT;
}
