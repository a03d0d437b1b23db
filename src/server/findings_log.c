#include "server/findings_log.h"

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

#define BACKLOG_LIMIT (16 * MIB)

bool findings_log_open(struct findings_log *findings, const char *path, enum ocsf_class class,
                       struct error *error)
{
    *findings = (struct findings_log){.class = class};
    findings->fd = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0600)
                        : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat status;
    if (findings->fd < 0 || fstat(findings->fd, &status) != 0)
        return FAIL_ERRNO(error, "cannot log to %s", path ? path : "standard output");
    findings->is_file = S_ISREG(status.st_mode);
    return getrandom(&findings->instance, sizeof findings->instance, 0) > 0 ||
           FAIL_ERRNO(error, "cannot get random bytes");
}

void findings_log_close(struct findings_log *findings)
{
    fd_close(&findings->fd);
    buf_free(&findings->backlog);
}

void findings_log_record(struct findings_log *findings, const struct result *result,
                         const char *client, char id[FINDINGS_LOG_ID_SIZE])
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(id, FINDINGS_LOG_ID_SIZE, "%016llx-%llu", findings->instance, ++findings->runs);
    ocsf_findings(&findings->backlog, result,
                  &(struct ocsf_run){id, client, (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000,
                                     findings->class});
    findings_log_flush(findings);
}

/* O_NONBLOCK would also change the descriptor for whoever shares it. A pipe that polls as writable
 * takes PIPE_BUF bytes at once; ending at a line's end keeps other writers out of our lines. */
static size_t writable_now(const struct findings_log *findings, const char *bytes, size_t len)
{
    if (findings->is_file)
        return len;
    if (poll(&(struct pollfd){.fd = findings->fd, .events = POLLOUT}, 1, 0) != 1)
        return 0;
    len = len < PIPE_BUF ? len : PIPE_BUF;
    const char *line_end = memrchr(bytes, '\n', len);
    return line_end ? (size_t)(line_end - bytes) + 1 : len;
}

void findings_log_flush(struct findings_log *findings)
{
    while (findings_log_is_behind(findings)) {
        const char *bytes = findings->backlog.data + findings->written;
        size_t len = writable_now(findings, bytes, findings->backlog.len - findings->written);
        ssize_t put = len ? write(findings->fd, bytes, len) : 0;
        if (put < 0 && errno != EINTR && errno != EAGAIN)
            error_set_errno(&findings->failure, "cannot write the log of findings");
        if (put <= 0)
            break;
        findings->written += (size_t)put;
    }
    if (findings->written > findings->backlog.len / 2) {
        buf_consume(&findings->backlog, findings->written);
        findings->written = 0;
    }
}

bool findings_log_is_behind(const struct findings_log *findings)
{
    return findings->written < findings->backlog.len && !*findings->failure.message;
}

bool findings_log_is_full(const struct findings_log *findings)
{
    return findings->backlog.len - findings->written > BACKLOG_LIMIT;
}
