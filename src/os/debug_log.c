#include "os/debug_log.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "os/install.h"

/* A forked process gives the low numbers to its sockets, whatever they held. */
#define LOWEST_DESCRIPTOR 10

static int log_fd = -1;

static void add_time_and_process(struct buf *line)
{
    struct timespec now;
    struct tm parts;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    buf_printf(line, "%s.%06ldZ ", date, now.tv_nsec / 1000);
    text_escape(line, name, strlen(name), "");
    buf_printf(line, "[%d] ", getpid());
}

/* Takes the text. A line is cut to PIPE_BUF, the most that a pipe keeps in one piece. */
static bool write_line(char *text)
{
    struct buf line = {0};
    add_time_and_process(&line);
    text_escape(&line, text, strlen(text), "");
    free(text);
    if (line.len >= PIPE_BUF)
        buf_truncate(&line, utf8_valid_prefix(line.data, PIPE_BUF - 1));
    buf_putc(&line, '\n');
    bool written = write(log_fd, line.data, line.len) >= 0;
    buf_free(&line);
    return written;
}

static bool write_first_line(void)
{
    struct utsname system = {0};
    uname(&system);
    return write_line(xasprintf("Gauntlet %s starts on Linux %s %s, as uid %u", GAUNTLET_VERSION,
                                system.release, system.machine, geteuid()));
}

bool debug_log_open(struct error *error)
{
    const char *path = getenv("GAUNTLET_DEBUG");
    if (!path || !*path)
        return true;
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666);
    bool ok = fd >= 0 && (log_fd = fcntl(fd, F_DUPFD_CLOEXEC, LOWEST_DESCRIPTOR)) >= 0 &&
              write_first_line();
    if (!ok) {
        error_set(error, "GAUNTLET_DEBUG: cannot write to %s: %s (name another file, or unset it)",
                  path, strerror(errno));
        fd_close(&log_fd);
    }
    fd_close(&fd);
    return ok;
}

void debug_log(const char *format, ...)
{
    if (log_fd < 0)
        return;
    int before = errno;
    va_list args;
    va_start(args, format);
    write_line(xvasprintf(format, args));
    va_end(args);
    errno = before;
}

void debug_log_close_others(int lowest)
{
    for (; lowest < log_fd; lowest++)
        close(lowest);
    closefrom(lowest == log_fd ? lowest + 1 : lowest);
}
