#include "os/short_run.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

/* Time is counted in these, so that a spell in which we were stopped is not held against it. */
#define TICK_MS 100

/* 0 sets errno. */
static pid_t start(const struct short_run *run, int output, int complaints)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&actions, "/");
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    int failure = posix_spawn(&child, run->arguments[0], &actions, &attributes, run->arguments,
                              run->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return failure ? 0 : child;
}

/* At the stream's end, poll is told to pass over it. */
static void take(struct pollfd *stream, struct buf *text)
{
    char bytes[4096];
    if (!stream->revents)
        return;
    ssize_t len = fd_read(stream->fd, bytes, sizeof bytes);
    if (len > 0)
        buf_add(text, bytes, (size_t)len);
    else
        stream->fd = -1;
}

static bool collect(struct short_run *run, int output, int complaints, struct error *error)
{
    struct pollfd streams[] = {{.fd = output, .events = POLLIN},
                               {.fd = complaints, .events = POLLIN}};
    int left_ms = run->limit_ms;
    for (double last = clock_ms(); streams[0].fd >= 0 || streams[1].fd >= 0;) {
        if (poll(streams, ARRAY_LEN(streams), TICK_MS) > 0) {
            take(&streams[0], &run->output);
            take(&streams[1], &run->complaints);
        }
        if (clock_ms() - last >= TICK_MS) {
            left_ms -= TICK_MS;
            last = clock_ms();
        }
        if (left_ms <= 0)
            return FAIL(error, "it gave no answer in %g seconds", run->limit_ms / 1000.0);
        if (run->output.len > run->limit_bytes || run->complaints.len > run->limit_bytes)
            return FAIL(error, "it printed more than %zu KiB", run->limit_bytes / KIB);
    }
    return true;
}

bool short_run(struct short_run *run, struct error *error)
{
    int output[2] = {-1, -1};
    int complaints[2] = {-1, -1};
    pid_t child = pipe2(output, O_CLOEXEC) == 0 && pipe2(complaints, O_CLOEXEC) == 0
                      ? start(run, output[1], complaints[1])
                      : 0;
    bool ok = child || FAIL_ERRNO(error, "it cannot be started");
    fd_close(&output[1]);
    fd_close(&complaints[1]);
    ok = ok && collect(run, output[0], complaints[0], error);
    fd_close(&output[0]);
    fd_close(&complaints[0]);
    if (child) {
        kill(-child, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
    return ok;
}
